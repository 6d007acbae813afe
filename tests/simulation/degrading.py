"""Pages as printers, scanners and phones spoil them.

Each degradation takes a picture and a source of chance, and gives a picture.
"""

import io

import cv2
import numpy as np
from PIL import Image


def encoded(picture, form="PNG", **options):
    out = io.BytesIO()
    Image.fromarray(picture).save(out, form, **options)
    return out.getvalue()


def _coordinates(picture):
    """From -1 to 1 across and down."""
    height, width = picture.shape
    return np.linspace(-1, 1, width, dtype=np.float32)[None], np.linspace(-1, 1, height, dtype=np.float32)[
        :, None
    ]


def _lit(picture, light):
    return np.clip(picture * light, 0, 255).astype(np.uint8)


def _displaced(picture, across, down):
    """By this many millimetres at each point."""
    y, x = np.indices(picture.shape, np.float32)
    scale = np.float32(len(picture) / 297)
    moved = ((x + across * scale).astype(np.float32), (y + down * scale).astype(np.float32))
    return cv2.remap(picture, *moved, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _turned(picture, degrees, scale, background):
    height, width = picture.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, scale)
    return cv2.warpAffine(picture, turn, (width, height), borderValue=background)


def shrunk_to_fit(picture, rng):
    return _turned(picture, 0, rng.uniform(0.88, 1), 255)


def skewed(picture, rng):
    return _turned(picture, rng.uniform(-3, 3), 1, 235)


def any_way_up(picture, rng):
    return np.ascontiguousarray(np.rot90(picture, rng.integers(4)))


def curled(picture, rng):
    x, y = _coordinates(picture)
    across, down = rng.uniform(-1.5, 1.5, 2)
    return _displaced(picture, across * (1 - x**2) + 0 * y, down * (1 - x**2) * (0.5 + y / 2))


def on_a_desk(picture, rng, tilt=0.05, degrees=8):
    height, width = picture.shape
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    turn = np.radians(rng.uniform(-degrees, degrees))
    moved = corners - corners[2] / 2 + rng.uniform(-tilt, tilt, (4, 2)) * corners[2]
    moved = moved @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]
    moved += 0.04 * width - moved.min(axis=0)
    size = (moved.max(axis=0) + 0.04 * width).astype(int).tolist()
    transform = cv2.getPerspectiveTransform(corners, moved.astype(np.float32))
    return cv2.warpPerspective(picture, transform, size, borderValue=int(rng.integers(30, 200)))


def shadowed(picture, rng):
    x, y = _coordinates(picture)
    turn = rng.uniform(0, 2 * np.pi)
    edge = np.tanh((x * np.cos(turn) + y * np.sin(turn) + rng.uniform(-0.6, 0.6)) * rng.uniform(2, 25))
    return _lit(picture, rng.uniform(0.75, 0.95) * (1 - rng.uniform(0.1, 0.25) * (1 + edge)))


def blurred(picture, rng):
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.04, 0.16) * max(picture.shape) / 297)


def noisy(picture, rng):
    noise = rng.standard_normal(picture.shape, np.float32) * rng.uniform(1, 7)
    return _lit(picture + noise, 1)


def compressed(picture, rng, qualities=(45, 90)):
    return np.asarray(Image.open(io.BytesIO(encoded(picture, "JPEG", quality=int(rng.integers(*qualities))))))


def black_and_white(picture, rng):
    return picture > rng.uniform(150, 190)


def photocopied(picture, rng):
    """Fatter or thinner lines, a steep tone curve and specks of toner."""
    soft = cv2.GaussianBlur(picture, (0, 0), 0.08 * len(picture) / 297)
    curve = 255 / (1 + np.exp((rng.uniform(140, 185) - np.arange(256)) / rng.uniform(25, 45)))
    copy = cv2.LUT(soft, curve.astype(np.uint8))
    for x, y in rng.integers(0, picture.shape[::-1], (150, 2)).tolist():
        cv2.circle(copy, (x, y), round(rng.uniform(0.05, 0.25) * len(picture) / 297), 40, -1)
    return copy


def stapled(picture, rng):
    x, y = _coordinates(picture)
    return np.where((x + 1) * 105 + (y + 1) * 148 < rng.uniform(25, 42), 215, picture).astype(np.uint8)


def showing_through(picture, rng):
    back = np.roll(np.fliplr(picture), rng.integers(-60, 60, 2), (0, 1))
    return _lit(
        picture, 1 - rng.uniform(0.04, 0.12) * (1 - cv2.GaussianBlur(back, (0, 0), 2) / np.float32(255))
    )


def fed_unevenly(picture, rng):
    """The rollers slip, and dust on the glass leaves a streak."""
    x, y = _coordinates(picture)
    slip = rng.uniform(0.3, 0.9) * np.sin(y * rng.uniform(3, 8) + rng.uniform(0, 6))
    streak = 1 - rng.uniform(0.1, 0.35) * (abs(x - rng.uniform(-1, 1)) < 0.0012)
    return _lit(_displaced(_turned(picture, rng.uniform(-2, 2), 1, 250), 0 * x * y, slip + 0 * x), streak)


def folded(picture, rng):
    x, y = _coordinates(picture)
    from_fold = y - rng.uniform(-0.4, 0.4)
    ridge = rng.uniform(-2, 2) * np.exp(-abs(from_fold) * 3)
    light = (1 - 0.12 * (from_fold > 0)) * (1 - 0.2 * np.exp(-abs(from_fold) * 300))
    return _lit(_displaced(picture, ridge * x, ridge / 2 + 0 * x), light)


def through_a_cheap_lens(picture, rng):
    x, y = _coordinates(picture)
    bulge = rng.uniform(-2.5, 2.5) * (x**2 + y**2)
    return _lit(_displaced(picture, bulge * x, bulge * y), 1 - rng.uniform(0.1, 0.25) * (x**2 + y**2))


def at_any_angle(picture, rng):
    return on_a_desk(picture, rng, tilt=0.08, degrees=180)


def shaken(picture, rng):
    trail = np.zeros((15, 15), np.float32)
    x, y = np.rint(rng.uniform(-0.2, 0.2, 2) * max(picture.shape) / 330).astype(int).tolist()
    cv2.line(trail, (7 - x, 7 - y), (7 + x, 7 + y), 1)
    return cv2.filter2D(picture, -1, trail / trail.sum())


def with_glare(picture, rng):
    x, y = _coordinates(picture)
    middle = rng.uniform(-0.7, 0.7, 2)
    veil = rng.uniform(0.2, 0.55) * np.exp(-((x - middle[0]) ** 2 + (y - middle[1]) ** 2) / 0.08)
    return _lit(picture * 0.8 * (1 - veil) + 255 * veil, 1)


def sent_by_chat(picture, rng):
    """Shrunk, sharpened and compressed hard."""
    scale = min(1, rng.uniform(1600, 2048) / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    sharp = cv2.addWeighted(small, 1.7, cv2.GaussianBlur(small, (0, 0), 1.5), -0.7, 0)
    return compressed(sharp, rng, (30, 60))


def _clouds(picture, rng, cells):
    """Smooth chance of about size 1, with this many bumps each way."""
    return cv2.resize(
        rng.standard_normal(cells, np.float32), picture.shape[::-1], interpolation=cv2.INTER_CUBIC
    )


def low_on_toner(picture, rng):
    strength = np.clip(rng.uniform(0.75, 0.95) + 0.07 * _clouds(picture, rng, (2, 14)), 0.4, 1)
    return _lit(255 - (255 - picture) * strength, 1)


def punched(picture, rng):
    scale, holed = len(picture) / 297, picture.copy()
    for level in np.array([28, 108, 188, 268]) + rng.uniform(-5, 5):
        cv2.circle(holed, (round(rng.uniform(6, 9) * scale), round(level * scale)), round(3 * scale), 20, -1)
    return holed


def out_of_proportion(picture, rng):
    return cv2.resize(picture, None, fx=rng.uniform(0.92, 1.06), fy=1, interpolation=cv2.INTER_CUBIC)


def lifted_off_the_glass(picture, rng):
    x, y = _coordinates(picture)
    lift = np.exp((x * rng.choice([-1, 1]) - 1) * rng.uniform(4, 9)) + 0 * y
    return _lit(_displaced(picture, rng.uniform(-2, 2) * lift, lift * y), 1 - 0.5 * lift)


def whitened_by_an_app(picture, rng):
    smooth = cv2.bilateralFilter(picture, 5, 30, 3)
    even = smooth / np.maximum(cv2.blur(smooth, (len(picture) // 12,) * 2), np.float32(1))
    return _lit((even - 0.25) / rng.uniform(0.7, 0.8), 255)


def crumpled(picture, rng):
    size = rng.uniform(0.15, 0.45)
    bent = _displaced(picture, size * _clouds(picture, rng, (8, 6)), size * _clouds(picture, rng, (8, 6)))
    return _lit(bent, 0.92 - 0.07 * abs(_clouds(picture, rng, (14, 10))))


def partly_out_of_focus(picture, rng):
    _, y = _coordinates(picture)
    share = (1 + y * rng.choice([-1, 1])) / 2
    soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.12, 0.25) * max(picture.shape) / 330)
    return _lit(soft * share + picture * (1 - share), 1)


def in_dim_light(picture, rng):
    light = picture * np.float32(rng.uniform(0.3, 0.55))
    grain = cv2.GaussianBlur(rng.standard_normal(picture.shape, np.float32), (0, 0), 0.8)
    return _lit(light + grain * np.sqrt(light) * rng.uniform(0.4, 1), 1)


def on_stained_recycled_paper(picture, rng):
    x, y = _coordinates(picture)
    middle = rng.uniform(-0.7, 0.7, 2)
    from_cup = np.hypot((x - middle[0]) * 105, (y - middle[1]) * 148) - 35
    stain = 1 - rng.uniform(0.05, 0.2) * np.exp(-(from_cup**2) / 4)
    return _lit(picture, stain * (0.85 + 0.02 * _clouds(picture, rng, (500, 350))))


def in_sixteen_greys(picture, _):
    return picture // 16 * 17


def printed_by_inkjet(picture, rng):
    """Ink spreads, and a blocked nozzle leaves pale lines across the page."""
    spread = np.minimum(picture, cv2.GaussianBlur(picture, (0, 0), 0.1 * len(picture) / 297))
    spread[:: int(rng.integers(40, 120))] |= 192
    return spread


def sheared(picture, rng):
    x, y = _coordinates(picture)
    return _displaced(picture, rng.uniform(-4, 4) * y + 0 * x, rng.uniform(-2, 2) * x + 0 * y)


def with_another_gamma(picture, rng):
    return cv2.LUT(picture, (255 * np.linspace(0, 1, 256) ** rng.uniform(0.65, 1.8)).astype(np.uint8))


def dog_eared(picture, rng):
    x, y = _coordinates(picture)
    lift = np.exp(2.5 * (x * rng.choice([-1, 1]) + y * rng.choice([-1, 1]) - 2))
    return _lit(
        _displaced(picture, rng.uniform(2, 5) * lift * x, rng.uniform(2, 5) * lift * y), 1 - 0.3 * lift
    )


def under_a_hand(picture, rng):
    """The shadows of fingers."""
    shade, scale = np.zeros((297, 210), np.float32), rng.uniform(0.2, 0.45)
    x, y = rng.integers(40, 170, 2).tolist()
    for finger in range(4):
        cv2.line(shade, (x + 24 * finger - 36, y), (x + 12 * finger, 297), scale, 14)
    return _lit(
        picture, 1 - cv2.resize(cv2.GaussianBlur(shade, (0, 0), rng.uniform(1.5, 4)), picture.shape[::-1])
    )


def under_flickering_light(picture, rng):
    _, y = _coordinates(picture)
    return _lit(picture, 0.8 + rng.uniform(0.05, 0.15) * np.sin(y * rng.uniform(10, 35)))


def on_a_patterned_cloth(picture, rng):
    border = len(picture) // 8
    y, x = np.indices(np.add(picture.shape, 2 * border), sparse=True)
    square = int(rng.uniform(4, 12) * len(picture) / 297)
    cloth = np.where((x // square % 2) & (y // square % 2), 40, 190).astype(np.uint8)
    cloth[border:-border, border:-border] = picture
    return _turned(cloth, rng.uniform(-9, 9), 1, 190)


def resized_roughly(picture, rng):
    scale = min(1, rng.uniform(1800, 2600) / max(picture.shape))
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST)


def saved_as_webp(picture, rng):
    saved = encoded(picture, "WEBP", quality=int(rng.integers(40, 80)), method=0)
    return np.asarray(Image.open(io.BytesIO(saved)).convert("L"))


def without_a_corner(picture, rng):
    """Any corner but the QR code's."""
    flips = [(), (0,), (0, 1)][rng.integers(3)]
    x, y = _coordinates(picture)
    gone = (x + 1) * 105 + (y + 1) * 148 < rng.uniform(38, 42)
    return np.where(np.flip(gone, flips), rng.integers(60, 230), picture).astype(np.uint8)


def among_clutter(picture, rng):
    """Boxes of every size and shade, in no pattern."""
    border, scale = len(picture) // 8, len(picture) / 297
    desk = np.full(np.add(picture.shape, 2 * border), rng.integers(150, 240), np.uint8)
    for x, y in rng.integers(0, desk.shape[::-1], (500, 2)).tolist():
        side = round(rng.uniform(3, 12) * scale)
        desk[y : y + side, x : x + side] = rng.integers(10, 140)
    desk[border:-border, border:-border] = picture
    return desk


def _along(picture, rng):
    """Millimetres in some direction."""
    x, y = _coordinates(picture)
    turn = rng.uniform(0, np.pi)
    return (x * 105 * np.cos(turn) + y * 148 * np.sin(turn)).astype(np.float32)


def rippled_by_damp(picture, rng):
    phase = _along(picture, rng) * 2 * np.pi / rng.uniform(50, 90)
    ripple = rng.uniform(0.15, 0.4) * np.sin(phase)
    return _lit(_displaced(picture, ripple, ripple / 2), 0.93 + 0.05 * np.cos(phase))


def under_leaves(picture, rng):
    """Sunlight through a tree or a house plant."""
    dapples = np.tanh(rng.uniform(1, 2.5) * _clouds(picture, rng, (11, 8)))
    return _lit(picture, 0.95 - rng.uniform(0.08, 0.2) * (1 + dapples))


def on_other_pages(picture, rng):
    """The top of a loose pile, with print showing all round."""
    pile = np.pad(picture, len(picture) // 9, constant_values=120)
    under = np.full_like(pile, 240)
    scale = len(picture) / 297
    for level in range(0, len(pile), round(7 * scale)):
        words = "".join(rng.choice([*"aehmnorstW0148   "], 150))
        cv2.putText(under, words, (0, level), cv2.FONT_HERSHEY_SIMPLEX, scale / 7, 30, round(scale / 3))
    on_top = np.pad(np.ones(picture.shape, bool), len(picture) // 9)
    return np.where(on_top, pile, _turned(under, rng.uniform(-20, 20), 1, 120))


def held_by_a_thumb(picture, rng):
    """On the left edge, where it may cover a corner mark or some of a grid."""
    scale, held = len(picture) / 297, picture.copy()
    tip = np.rint(np.array([rng.uniform(-12, -2), rng.uniform(20, 280)]) * scale).astype(int).tolist()
    size = (round(20 * scale), round(9 * scale))
    cv2.ellipse(held, tip, size, rng.uniform(-30, 30), 0, 360, int(rng.integers(60, 190)), -1)
    return held


def from_a_worn_drum(picture, rng):
    """A laser copy with a grey haze, and a ghost of itself one turn of the drum further down."""
    ghost = np.roll(255 - picture, round(rng.uniform(70, 95) * len(picture) / 297), 0) / np.float32(255)
    haze = rng.uniform(0.03, 0.12) * (1 + 0.4 * _clouds(picture, rng, (1, 25)))
    return _lit(picture, 1 - haze - rng.uniform(0.02, 0.07) * ghost)


def from_a_stitched_sensor(picture, rng):
    """A scanner's row of chips, each a little out of line and of a different gain."""
    chip = np.arange(picture.shape[1]) * 12 // picture.shape[1]
    steps = rng.normal(0, 0.08, 12)[chip]
    return _lit(_displaced(picture, 0, steps), rng.uniform(0.92, 1, 12).astype(np.float32)[chip])


def in_a_plastic_sleeve(picture, rng):
    """Light scatters in the plastic, and its creases shine."""
    hazy = cv2.addWeighted(picture, 0.7, cv2.blur(picture, (len(picture) // 100,) * 2), 0.2, 0)
    off_crease = _along(picture, rng) + 8 * _clouds(picture, rng, (3, 3))
    shine = rng.uniform(0.1, 0.35) * np.cos(off_crease / rng.uniform(20, 40)) ** 40
    return _lit(hazy * (1 - shine) + 255 * shine, 1)


def zoomed_and_denoised(picture, rng):
    """A phone smooths away its grain and enlarges what is left."""
    zoom = rng.uniform(1.05, 1.3)
    small = cv2.resize(picture, None, fx=1 / zoom, fy=1 / zoom, interpolation=cv2.INTER_AREA)
    smooth = cv2.addWeighted(small, 0.5, cv2.medianBlur(small, 3), 0.5, 0)
    return cv2.resize(smooth, picture.shape[::-1], interpolation=cv2.INTER_LANCZOS4)


def behind_blinds(picture, rng):
    """Stripes of sun and shade."""
    stripes = np.tanh(rng.uniform(1, 3) * np.sin(_along(picture, rng) * 2 * np.pi / rng.uniform(25, 60)))
    return _lit(picture, 0.95 - rng.uniform(0.05, 0.16) * (1 + stripes))


def once_rolled_up(picture, rng):
    """The top and the bottom rise off the desk, and so look wider and shorter."""
    x, y = _coordinates(picture)
    rise = rng.uniform(1, 3) * y**4
    return _lit(_displaced(picture, -rise * x, rise * y / 2 + 0 * x), 1 - 0.04 * rise)


def smeared_by_a_hand(picture, rng):
    """A writing hand drags some of the ink sideways."""
    length = round(rng.uniform(2, 6) * len(picture) / 297)
    dragged = np.roll(cv2.blur(255 - picture, (2 * length, 3)), length, 1) / np.float32(255)
    return _lit(
        picture, 1 - dragged * np.clip(rng.uniform(0.05, 0.15) * (1 + _clouds(picture, rng, (6, 4))), 0, 1)
    )


def on_coloured_paper(picture, rng):
    return _lit(picture, rng.uniform(0.6, 0.85) * (1 + 0.015 * _clouds(picture, rng, (60, 400))))


def with_a_flash(picture, rng):
    """Bright in the middle, to the point of burning out, and dark at the edges."""
    x, y = _coordinates(picture)
    middle = rng.uniform(-0.3, 0.3, 2)
    distance = (x - middle[0]) ** 2 + (y - middle[1]) ** 2
    return _lit(picture, rng.uniform(0.95, 1.15) / (1 + rng.uniform(0.3, 0.7) * distance))


def with_a_rolling_shutter(picture, rng):
    """The hand moves while the rows are read."""
    x, y = _coordinates(picture)
    sway = rng.uniform(0.3, 1.2) * np.sin(y * rng.uniform(1.5, 4) + rng.uniform(0, 6))
    return _displaced(picture, sway + 0 * x, 0 * x * y)


def in_toner_saving_mode(picture, rng):
    """A laser printer's dot screen eats into every line."""
    y, x = np.indices(picture.shape, np.float32, sparse=True)
    pitch = rng.uniform(0.3, 0.45) * len(picture) / 297
    screen = np.sin((x + y) * 2 * np.pi / pitch) * np.sin((x - y) * 2 * np.pi / pitch)
    return _lit(255 - (255 - picture) * (1 - rng.uniform(0.05, 0.15) * (1 + screen)), 1)


def sharpened_with_auto_levels(picture, rng):
    low, high = np.percentile(picture[::4, ::4], [1, rng.uniform(50, 80)])
    soft = cv2.GaussianBlur(picture, (0, 0), 0.3 * max(picture.shape) / 297)
    return _lit(picture + rng.uniform(0.3, 1) * (picture - soft.astype(np.float32)) - low, 255 / (high - low))


# What the reader's thresholds were chosen on.
TUNING = {
    "scanner": (shrunk_to_fit, skewed, blurred, noisy, any_way_up, compressed),
    "phone": (shrunk_to_fit, curled, on_a_desk, shadowed, blurred, noisy, any_way_up, compressed),
    "black and white": (skewed, noisy, black_and_white, any_way_up),
    "photocopy": (shrunk_to_fit, photocopied, stapled, skewed, any_way_up),
    "sheet feeder": (showing_through, fed_unevenly, noisy, any_way_up, compressed),
    "folded, by phone": (folded, at_any_angle, through_a_cheap_lens, shaken, noisy, compressed),
    "glare, by chat": (curled, with_glare, on_a_desk, blurred, any_way_up, sent_by_chat),
    "flatbed, low toner": (low_on_toner, punched, lifted_off_the_glass, out_of_proportion, any_way_up),
    "scanning app": (curled, shadowed, skewed, blurred, noisy, whitened_by_an_app, compressed),
    "crumpled, dim light": (crumpled, on_a_desk, partly_out_of_focus, in_dim_light, any_way_up, compressed),
    "stained, 16 greys": (shrunk_to_fit, on_stained_recycled_paper, skewed, in_sixteen_greys, any_way_up),
    "inkjet, sheared": (shrunk_to_fit, printed_by_inkjet, sheared, noisy, any_way_up, compressed),
    "other gamma, resized": (skewed, blurred, with_another_gamma, resized_roughly, any_way_up),
    "dog-eared, hand's shadow": (dog_eared, under_a_hand, on_a_desk, blurred, noisy, compressed),
    "cloth, flicker, WebP": (
        on_a_patterned_cloth,
        under_flickering_light,
        blurred,
        any_way_up,
        saved_as_webp,
    ),
    "torn, among clutter": (without_a_corner, among_clutter, on_a_desk, blurred, any_way_up, compressed),
    "damp, under leaves": (shrunk_to_fit, rippled_by_damp, under_leaves, on_a_desk, noisy, compressed),
    "thumb, on a pile": (
        held_by_a_thumb,
        on_other_pages,
        on_a_desk,
        shadowed,
        blurred,
        any_way_up,
        compressed,
    ),
    "worn drum, stitched scan": (
        shrunk_to_fit,
        from_a_worn_drum,
        skewed,
        from_a_stitched_sensor,
        any_way_up,
        compressed,
    ),
    "sleeve, digital zoom": (
        in_a_plastic_sleeve,
        on_a_desk,
        shadowed,
        noisy,
        zoomed_and_denoised,
        compressed,
    ),
}
# Written after the thresholds were fixed. Once the reader is tuned on these, others must take their place.
HELD_OUT = {
    "rolled up, behind blinds": (
        shrunk_to_fit,
        once_rolled_up,
        behind_blinds,
        on_a_desk,
        blurred,
        noisy,
        compressed,
    ),
    "smeared, coloured paper": (
        smeared_by_a_hand,
        on_coloured_paper,
        skewed,
        blurred,
        noisy,
        any_way_up,
        compressed,
    ),
    "flash, rolling shutter": (
        curled,
        on_a_desk,
        with_a_flash,
        with_a_rolling_shutter,
        blurred,
        noisy,
        any_way_up,
        compressed,
    ),
    "toner saving, auto levels": (
        shrunk_to_fit,
        in_toner_saving_mode,
        skewed,
        blurred,
        noisy,
        sharpened_with_auto_levels,
        compressed,
    ),
}


def degraded(picture, rng, steps):
    for step in steps:
        picture = step(picture, rng)
    return picture
