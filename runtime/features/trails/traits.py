"""The marks of a snapshot, in the present and the past."""

import msgspec

from behaviours.trace.checkpoints import Checkpoint
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.trails.archetype_fields import TrailFields
from runtime.features.trails.marks import Mark, Marks
from runtime.project.asset_kinds import ARCHETYPE
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.snapshot import Snapshot
from runtime.snapshots.traits import Traits


class TrailTraits(Traits):
    """The trails of a snapshot. A recorded one works them out from a saved state and the events since."""

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self._marks = Marks()
        self._saved: Checkpoint | None = None
        self._upto = 0  # The first event that it has not taken in.

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        """Any archetype counts, since it may be spawned."""
        return any(TrailFields.of(spec.archetype).trails for spec in loaded.specs.values()) or any(
            document.get("trails") and ARCHETYPE.holds(file) for file, document in project.documents.items()
        )

    @property
    def marks(self) -> Marks:
        if isinstance(self.world, RecordedSnapshot):
            self._catch_up(self.world)
        return self._marks

    def _catch_up(self, world: RecordedSnapshot) -> None:
        recording, moment = world.recording, world.moment
        saved = recording.state(recording.checkpoint(moment.frame))
        if saved is not self._saved or moment.event < self._upto:
            self._marks = Marks(msgspec.convert(saved.features.get("trail_marks", ()), list[Mark]))
            self._saved, self._upto = saved, saved.world["trees"]["events"]
        for event in recording.events(self._upto, moment.event, "", ("trail_marks",)):
            if event.detail is None:
                self._marks = Marks()
            for mark in msgspec.convert(event.detail or (), list[Mark]):
                self._marks.add(mark)
        self._upto = max(self._upto, moment.event)


def marks_of(world: Snapshot) -> Marks:
    return traits.marks if (traits := TrailTraits.find(world)) else Marks()


TRAITS = (TrailTraits,)
