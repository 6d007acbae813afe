"""Upper tails and quantiles of Student's t, from mpmath."""

import threading
from functools import lru_cache
from statistics import NormalDist
from typing import Any

from slopewise.core.numbers import Real

DIGITS = 30
# The one-tailed areas that head the columns of a t table.
TABLE_AREAS = (0.005, 0.01, 0.025, 0.05, 0.1)
# mpmath's series in floats loses digits beyond about this many degrees of freedom.
_FLOAT_DF = 30


def _precise() -> Any:
    """mpmath raises and lowers a context's precision as it works, so threads can't share one."""
    return _context_of(threading.get_ident())


@lru_cache(maxsize=32)
def _context_of(thread: int) -> Any:
    import mpmath

    context = mpmath.mp.clone()
    context.dps = DIGITS
    return context


def _tail(context: Any, t: Any, df: Any) -> Any:
    half = context.betainc(df / 2, 0.5, 0, df / (df + t * t), regularized=True) / 2
    return half if t >= 0 else 1 - half


def _integrated_tail(t: Any, df: Any) -> Any:
    """The tail as an integral of the density, for samples so large that the series crawls."""
    context = _precise()
    log_height = context.loggamma((df + 1) / 2) - context.loggamma(df / 2) - context.log(df * context.pi) / 2

    def log_density(u: Any) -> Any:
        return log_height - (df + 1) / 2 * context.log1p(u * u / df)

    start = abs(t)
    at_start = log_density(start)
    reach = (df + start * start) / ((df + 1) * max(start, 1))
    area = context.quad(lambda u: context.exp(log_density(start + u * reach) - at_start), [0, 8, context.inf])
    half = area * reach * context.exp(at_start)
    return half if t >= 0 else 1 - half


def precise_t_tail(t: Any, df: int) -> Any:
    """P(T > t) to DIGITS digits."""
    context = _precise()
    t, freedom = context.convert(t), context.mpf(df)
    return _tail(context, t, freedom) if df <= 1000 else _integrated_tail(t, freedom)


def t_tail(t: Real, df: Real) -> float:
    import mpmath

    if df < 1:
        raise ValueError("no such distribution")
    if df > _FLOAT_DF:
        return float(precise_t_tail(float(t), int(df)))
    return float(_tail(mpmath.fp, float(t), float(df)))


@lru_cache(maxsize=1024)
def precise_t_quantile(area: str, df: int) -> Any:
    """The t with this area above it, to DIGITS digits."""
    context = _precise()
    target = context.mpf(area)
    if not 0 < target < 1 or df < 1:
        raise ValueError("no such quantile")
    if target >= 0.5:
        return -precise_t_quantile(str(1 - target), df) if target > 0.5 else context.zero
    # On log scales the tail is nearly straight, so the secant method converges even for df = 1.
    start = context.log(z_quantile(float(target)))
    root = context.findroot(
        lambda log_t: context.log(precise_t_tail(context.exp(log_t), df) / target), (start, start + 0.1)
    )
    return context.exp(root)


@lru_cache(maxsize=4096)
def t_quantile(area: Real, df: Real) -> float:
    return float(precise_t_quantile(f"{float(area):.12g}", int(df)))


def z_tail(z: Real) -> float:
    return NormalDist().cdf(-float(z))


def z_quantile(area: Real) -> float:
    return -NormalDist().inv_cdf(float(area))
