"""Where the player keeps its options, saves and recordings."""

import os
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

import platformdirs

from behaviours.assets.problems import BadInput, Problem

GAMES, PLAYTESTS = "games", "playtests"


class GameFolder(NamedTuple):
    """The folder of one game's saves and recordings, and what that game is known by."""

    path: Path
    id: str
    names: tuple[str, ...]  # The slug of each name that it has had.
    trouble: str = ""  # Why its earlier saves could not be copied in.


def home() -> Path:
    return Path(os.environ.get("SKULK_PLAYER_HOME") or platformdirs.user_data_path("Skulk", False))


def slug_of(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.casefold()))[:50] or "game"


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def set_aside(path: Path) -> None:
    """Keeps a file that cannot be used, where another is about to be written."""
    try:
        path.rename(free_path(path.parent, f"{path.stem}-kept", path.suffix))
    except OSError as error:
        raise BadInput(Problem(str(path), (), f"cannot be set aside: {error.strerror}")) from None
