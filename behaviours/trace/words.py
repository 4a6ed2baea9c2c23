"""Values, times and lists in a sentence."""

import re
from typing import Any

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.types import shown


def brief(value: Any) -> str:
    """With points to the nearest 10 cm."""
    is_point = isinstance(value, tuple) and len(value) == 2 and all(type(part) is float for part in value)
    return shown([round(part, 1) for part in value] if is_point else value)


def seconds(frames: int) -> str:
    return f"{frames / FRAMES_A_SECOND:.1f} s"


def filled(template: str, /, **fields: str) -> str:
    """With each `{name}` replaced. The text may be from a file, and `format` could reach into objects."""
    return re.sub(r"\{([^{}]+)\}", lambda field: fields.get(field[1], field[0]), template)
