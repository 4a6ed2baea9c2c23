"""The runs that are kept beside the present one."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from behaviours.trace.chunks import Chunk, finished
from behaviours.trace.differences import Difference, first_difference
from runtime.debugging.event_index import EventIndex
from runtime.debugging.recorded import RecordedSnapshot
from runtime.snapshots.recording import Recording
from runtime.snapshots.snapshot import Snapshot
from runtime.targets.comparing import Comparison

MOST_UNNAMED = 8
_SHARE = 0.9  # Of the cap. The rest is left for the present run.


class OldRun:
    """A run that has been left. One that the user has named is the last to go when memory is short."""

    def __init__(self, recording: Recording, name: str, setting: Any) -> None:
        self.recording, self.name = recording, name
        self.is_named = False
        self.setting = setting  # Whatever its owner needs to go on with it, such as its scenario.


class Ghost:
    """The old run that is shown beside the present one, and the first frame in which they differ."""

    def __init__(self, old: OldRun, since: int = 0) -> None:
        self.old, self.recording = old, old.recording
        self.difference: Difference | None = None
        self.comparison: Comparison | None = None  # Its account, once someone has asked for that.
        self._compared = since
        self._world: RecordedSnapshot | None = None

    def compare(self, present: Recording) -> None:
        """In the frames that both have run, and that it has not compared yet."""
        if self.difference is None:
            self.difference = first_difference(self.recording, present, self._compared)
            self._compared = max(self._compared, present.end)

    def alike(self, world: Snapshot | None) -> Snapshot | None:
        """That world, unless the project's Python has been loaded again since this run."""
        return world if world and world.project.code is self.recording.project.code else None

    def event_index(self, like: Snapshot | None) -> EventIndex:
        return EventIndex(self.recording, self.alike(like))

    def snapshot_at(self, frame: int, like: Snapshot) -> RecordedSnapshot | None:
        recording = self.recording
        if not recording.first <= frame <= recording.end:
            return None
        self._world = self._world or RecordedSnapshot(recording, self.alike(like))
        return self._world.go_to(recording.start_of(frame))


class OldRuns:
    """The list of old runs, oldest first. It outlasts restarts."""

    def __init__(self) -> None:
        self._runs: list[OldRun] = []
        self._numbers = count(1)
        self.size = 0  # The bytes that they held beyond the present run's, at the latest `keep_within`.
        self.lost: list[str] = []  # Named ones that had to go, until someone has told the user.

    def __iter__(self) -> Iterator[OldRun]:
        return iter(list(self._runs))

    def __len__(self) -> int:
        return len(self._runs)

    def keep(self, recording: Recording, setting: object = None) -> OldRun:
        """For a recording that has stopped growing. One that is here already keeps its entry."""
        if (old := next((one for one in self._runs if one.recording is recording), None)) is None:
            self._runs.append(old := OldRun(recording, self._free(f"Run {next(self._numbers)}"), setting))
        return old

    def keep_copy(self, recording: Recording, name: str, setting: object = None) -> OldRun:
        """Of a run that may go on. A name that is taken gets a number."""
        chunks: list[Chunk] = list(map(finished, recording.chunks))
        old = self.keep(recording.with_chunks(chunks), setting)
        self.rename(old, name.strip() or old.name)
        return old

    def rename(self, old: OldRun, name: str) -> None:
        if name := " ".join(name.split()):
            old.name, old.is_named = self._free(name, old), True

    def drop(self, old: OldRun) -> None:
        self._runs = [one for one in self._runs if one is not old]

    def keep_within(self, cap: int, present: Recording, shown: OldRun | None) -> int:
        """Drops the oldest of those that do not fit. Returns the bytes that are left for the present run."""
        spare = [one for one in self._runs if not one.is_named and one is not shown]
        wanted = sorted((one for one in self._runs if one not in spare), key=lambda one: one.is_named)
        while wanted and size_beyond(present, wanted) > _SHARE * cap:
            too_large = (one for one in wanted if size_beyond(present, [one]) > _SHARE * cap)
            wanted.remove(gone := next(too_large, wanted[0]))
            if gone.is_named:
                self.lost.append(gone.name)
        spare = spare[1 - MOST_UNNAMED :]
        while spare and present.size + size_beyond(present, spare + wanted) > cap:
            del spare[0]
        self._runs = [one for one in self._runs if one in spare or one in wanted]
        self.size = size_beyond(present, self._runs)
        return cap - size_beyond(present, wanted)

    def _free(self, name: str, own: OldRun | None = None) -> str:
        taken = {one.name for one in self._runs if one is not own}
        names = (f"{name} ({number})" if number > 1 else name for number in count(1))
        return next(one for one in names if one not in taken)


def size_beyond(present: Recording, runs: Iterable[OldRun]) -> int:
    """In bytes. A chunk that several runs share counts once."""
    chunks = {chunk for one in runs for chunk in one.recording.chunks}
    return sum(chunk.size for chunk in chunks.difference(present.chunks))
