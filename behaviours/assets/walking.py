"""Lists the files in a project's folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path


def is_hidden(name: str) -> bool:
    """Such files and folders are left by editors, tools and systems."""
    return name.startswith((".", "~$")) or name == "__pycache__"


def entries_of(folder: Path) -> list[os.DirEntry[str]]:
    """By name. A folder that is missing or cannot be read has none."""
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []


def files_under(root: Path, enters: Callable[[str], bool], start: str = "") -> Iterator[str]:
    """Those that are not hidden, as paths from `root`. `enters` is asked about each inner folder."""
    waiting: list[tuple[str, frozenset[str]]] = [(start, frozenset())]
    while waiting:
        folder, above = waiting.pop()
        if (real := os.path.realpath(root / folder)) in above:
            continue  # A link that leads back up.
        for entry in entries_of(root / folder):
            file = f"{folder}/{entry.name}".removeprefix("/")
            if is_hidden(entry.name):
                continue
            if not os.path.isdir(entry):  # noqa: PTH112  It does not raise for a link that cannot be followed.
                yield file
            elif enters(file):
                waiting.append((file, above | {real}))


def leads_out(root: Path, file: str) -> bool:
    """Whether a link takes this path out of `root`, which has been resolved."""
    return not Path(os.path.realpath(root / file)).is_relative_to(root)
