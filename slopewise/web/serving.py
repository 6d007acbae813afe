"""Starting the server."""

import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ifaddr
from waitress.server import create_server

from slopewise.core.errors import InputError
from slopewise.core.files import PathLike, writing
from slopewise.web.app import make_app
from slopewise.web.qr import qr_text
from slopewise.web.site import Site
from slopewise.web.teaching import MOST_UPLOAD_MEGABYTES

_THREADS = 6
# Windows can watch no more than 512 sockets.
_CONNECTIONS = 500 if os.name == "nt" else 900


def _own_addresses() -> list[str]:
    """This computer's addresses, with those of a usual classroom network first."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [
        each for each in found if not ip_address(each).is_loopback and not ip_address(each).is_link_local
    ]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        raise InputError(
            f"Port {port} can't be used ({error.strerror}). Give another, as in --port {port + 1}."
        ) from None


def _public(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    if parts.scheme != "https" or not parts.hostname or parts.path.strip("/") or parts.query:
        raise InputError(
            f'--public-url is "{url}". Give an address with no path, such as https://quiz.example.org.'
        )
    return f"https://{parts.netloc}", parts.hostname


def serve(
    folder: PathLike = ".",
    port: int = 8000,
    network: bool = False,
    public_url: str | None = None,
    practice: bool = True,
    announce: Callable[[str], None] = print,
) -> None:
    """Serve an assignment, or a folder of them, until interrupted. `announce` is given the links."""
    root = Path(folder).absolute()
    with writing(root):
        root.mkdir(parents=True, exist_ok=True)
    address, host = _public(public_url) if public_url else ("", "")
    own = _own_addresses() if network else []
    if network and not own:
        raise InputError("This computer isn't on a network. Join the classroom's, or leave out --network.")
    listener = _listening("0.0.0.0" if network else "127.0.0.1", port)
    port, name = listener.getsockname()[1], socket.gethostname().lower()
    local = f"http://127.0.0.1:{port}"
    address = address or (f"http://{own[0]}:{port}" if own else "")
    app = make_app(
        root,
        address,
        [*filter(None, [host]), *own, *([name, f"{name}.local"] if own else [])],
        practice,
        port,
    )
    site: Site = app.extensions["slopewise"]

    # Requests wait their turn as a matter of course.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    behind_proxy: dict[str, Any] = {
        "trusted_proxy": "127.0.0.1",
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        channel_timeout=20,
        cleanup_interval=5,
        asyncore_use_poll=True,
        max_request_body_size=(MOST_UPLOAD_MEGABYTES + 10) * 2**20,
        **(behind_proxy if public_url else {}),
    )
    try:
        lines = [
            f"Teacher (keep this link secret): "
            f"{address if public_url else local}/teacher/enter/{site.teacher_secret}"
        ]
        lines += [
            f"Students: {address or local}"
            + ("" if address else "  (this computer only; --network lets the class in)")
        ]
        lines += [qr_text(address)] if address else []
        lines += [f"Or try: {', '.join(f'http://{each}:{port}' for each in own[1:])}"] if own[1:] else []
        announce("\n".join([*lines, f"Serving {root}. Press Ctrl+C to stop."]))
        with suppress(KeyboardInterrupt):
            server.run()
    finally:
        server.close()
        site.jobs.close()
        site.school.close()
