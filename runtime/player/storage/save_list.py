"""All of one game's saves: its slots, and its latest quicksaves, checkpoints and saves on leaving."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from behaviours.assets.files import write_bytes
from behaviours.assets.problems import BadInput
from behaviours.assets.walking import entries_of
from behaviours.engine.clock import frames
from runtime.player.storage.home import GameFolder, set_aside
from runtime.player.storage.saves import SUFFIX, SaveDetails, Saves, SaveSummary, packed, read_packed, resume
from runtime.project.project import Project
from runtime.world.world import World

SLOTS = 6
Series = Literal["quick", "checkpoint", "leaving"]  # Each save of one is a new file, and the oldest goes.
KEPT: dict[Series, int] = {"quick": 3, "checkpoint": 3, "leaving": 2}
TOO_LATE = frames(5)  # A save that is this close to a defeat may hold no way out of it.
_IN_SERIES = re.compile(rf"({'|'.join(KEPT)})-([0-9]{{1,18}}){re.escape(SUFFIX)}")
_MOMENT = 10**7  # Nanoseconds.


class SaveEntry(NamedTuple):
    """One save's file, as it is known without reading it."""

    path: Path
    kind: str  # A series; "slot"; or "before", for the save that a slot held before its latest.
    number: int  # That of its slot, or its place in its series.
    written: int  # In nanoseconds since 1970.


class SaveList:
    """The saves in one game's folder. Whatever writes or resumes raises `BadInput`."""

    def __init__(self, folder: GameFolder) -> None:
        self._folder = folder
        self.slots = {number: Saves(folder, number) for number in range(1, SLOTS + 1)}
        self._unusable: set[Path] = set()
        self._summaries: dict[Path, tuple[tuple[int, int], SaveSummary | None]] = {}

    def entries(self) -> list[SaveEntry]:
        """The newest comes first."""
        found = []
        for path, kind, number in self._files():
            with suppress(OSError):
                found.append(SaveEntry(path, kind, number, path.lstat().st_mtime_ns))
        return sorted(found, key=lambda one: (one.written, one.kind != "before", one.number), reverse=True)

    def summary(self, path: Path) -> SaveSummary | None:
        """None if it cannot be read. Why is told when it is resumed."""
        try:
            version = (status := path.stat()).st_mtime_ns, status.st_size
        except OSError:
            return None
        if path not in self._summaries or self._summaries[path][0] != version:
            self._summaries[path] = version, None
            with suppress(BadInput):
                self._summaries[path] = version, read_packed(path, SaveSummary)
        return self._summaries[path][1]

    def is_too_late(self, path: Path, level: str, frame: int) -> bool:
        """Whether it is of the last moments before that frame."""
        save = self.summary(path)
        return save is not None and save.level == level and 0 <= frame - save.frame < TOO_LATE

    def write_slot(self, number: int, world: World, details: SaveDetails) -> Path:
        self.slots[number].write(world, details)
        return self._made_newest(self.slots[number].latest)

    def write_next(self, series: Series, world: World, details: SaveDetails) -> Path:
        earlier = [entry for entry in self.entries() if entry.kind == series]
        number = max((entry.number for entry in earlier), default=0) + 1
        write_bytes(path := self._folder.path / f"{series}-{number}{SUFFIX}", packed(world, details))
        self._thin_out([entry.path for entry in earlier], KEPT[series] - 1, world)
        return self._made_newest(path)

    def resume(self, project: Project, path: Path) -> World:
        try:
            return resume(project, self._folder, path)
        except BadInput:
            self._unusable.add(path)
            for slot in self.slots.values():
                if path in (slot.latest, slot.previous):
                    slot.distrust(path)
            raise

    def _files(self) -> Iterator[tuple[Path, str, int]]:
        for number, slot in self.slots.items():
            yield slot.latest, "slot", number
            yield slot.previous, "before", number
        for entry in entries_of(self._folder.path):
            if named := _IN_SERIES.fullmatch(entry.name):
                yield Path(entry), named[1], int(named[2])

    def _thin_out(self, earlier: list[Path], most: int, world: World) -> None:
        """Saving again and again in a hopeless moment never pushes out the last save from before it."""
        good = [path for path in earlier if path not in self._unusable and self.summary(path)]
        safe = [path for path in good if not self.is_too_late(path, world.level_name, world.frame)]
        kept = list(dict.fromkeys((*safe[:1], *good)))[:most]
        for path in earlier:
            with suppress(
                BadInput, OSError
            ):  # The new save is whole, and an old one that stays does no harm.
                if path not in good:
                    set_aside(path)
                elif path not in kept:
                    path.unlink()
                    del self._summaries[path]

    def _made_newest(self, path: Path) -> Path:
        """Files' times give the order, and the clock may have been put back."""
        others = max((entry.written for entry in self.entries() if entry.path != path), default=0)
        with suppress(OSError):
            if path.stat().st_mtime_ns <= others:
                os.utime(path, ns=(others + _MOMENT, others + _MOMENT))
        return path
