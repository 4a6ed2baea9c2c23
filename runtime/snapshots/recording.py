"""A trace, with the project that it is of."""

from collections.abc import Iterable
from copy import copy
from typing import Self

from msgspec.structs import replace

from behaviours.trace.chunks import Chunk
from behaviours.trace.header import Header
from behaviours.trace.kinds import COLOURS, EventKind
from behaviours.trace.trace import Trace
from runtime.project.project import Project
from runtime.snapshots.event_kinds import event_kinds


class Recording(Trace):
    """The trace of one run of a project. `project` is the revision that the run started with.

    `header` is that of the file which it was read from, if any. A run of another program may have no `level`.
    """

    def __init__(
        self,
        project: Project,
        level: str | None,
        seed: int,
        chunks: list[Chunk],
        header: Header | None = None,
    ) -> None:
        declared = (*header.built_in.events, *header.own.events) if header else ()
        super().__init__(chunks, _with_declared(event_kinds(project), declared))
        self.project, self.level, self.seed, self.header = project, level, seed, header
        self.features = set(header.features if header else ())  # The names of those that the run has used.
        self.is_whole = True  # Its file has its ending,
        self.final_hash = ""  # with the hash of its last state.
        self.caveat = ""  # What was left out of a log in another program's format, and why.

    @property
    def has_statuses_only(self) -> bool:
        return self.header is not None and self.header.statuses_only

    def with_chunks(self, chunks: list[Chunk]) -> Self:
        """A part of the same run."""
        part = copy(self)
        part.chunks = chunks
        return part


def _with_declared(known: dict[str, EventKind], declared: Iterable[EventKind]) -> dict[str, EventKind]:
    """A kind that this install words in the same way is its own, which may have code to say more."""
    kinds = dict(known)
    for kind in declared:
        if kind.name not in known or known[kind.name].sentence != kind.sentence:
            mark = kind.mark and replace(kind.mark, colour=_colour(kind.mark.colour))
            kinds[kind.name] = replace(kind, colour=_colour(kind.colour), mark=mark)
    return kinds


def _colour(name: str) -> str:
    return name if name in COLOURS else "dim"
