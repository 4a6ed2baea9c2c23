"""How far the player has come through a game, and with what."""

import os
from pathlib import Path

import msgspec

from behaviours.assets.fields import read_struct
from behaviours.assets.files import parse_document, read_bytes, write_document
from behaviours.assets.problems import BadInput, Report
from runtime.features.campaign.game_fields import Carried
from runtime.player.storage.home import set_aside

FILE = "progress.json"
FORMAT = 1


class Progress(msgspec.Struct):
    """The contents of a game's progress file."""

    format: int = FORMAT
    won: list[str] = []
    brought: dict[str, Carried] = {}  # By level, from the latest win of the one before it.


def read_progress(folder: Path) -> Progress:
    """Raises `BadInput`."""
    path, report = folder / FILE, Report()
    if not os.path.lexists(path):
        return Progress()
    document = parse_document(read_bytes(path, str(path)), str(path), FORMAT)
    progress = read_struct(document, Progress, str(path), (), report)
    report.raise_errors()
    return progress or Progress()


def write_progress(folder: Path, progress: Progress) -> None:
    """Raises `BadInput`. A file that cannot be read is kept under another name."""
    try:
        read_progress(folder)
    except BadInput:
        set_aside(folder / FILE)
    write_document(folder / FILE, msgspec.to_builtins(progress))
