"""Where a game listens."""

import re

from behaviours.assets.problems import quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7585


def read_address(text: str) -> tuple[str, int]:
    """The host and the port of PORT, HOST:PORT or [IPv6]:PORT. Raises `ValueError`."""
    match = re.fullmatch(r"(?:\[([^\]\s]+)\]:|([^:\s\[\]]*):)?([0-9]{1,5})", text)
    if match is None or not 0 < int(match[3]) < 1 << 16:
        raise ValueError(f"expected PORT or HOST:PORT, with a port from 1 to 65535, got {quoted(text)}")
    return match[1] or match[2] or LOOPBACK, int(match[3])


def address_text(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
