"""Which things are amiss, in the present and the past."""

from behaviours.assets.problems import Report
from runtime.features.evidence.loading import AmissState, states_of
from runtime.features.things.traits import ThingTraits
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.traits import Traits


class AmissTraits(Traits):
    """What can be amiss with each of a snapshot's usable things. It is worked out when it is first asked."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return ThingTraits.is_wanted(project, loaded)

    def adopt(self) -> None:
        self._states: dict[str, list[AmissState]] = {}

    def states_of(self, thing: str) -> list[AmissState]:
        if thing not in self._states:
            things = ThingTraits.find(self.world)
            placed = things.placed.get(thing) if things else None
            self._states[thing] = list(states_of(self.world.project, placed, Report())) if placed else []
        return self._states[thing]

    def amiss_with(self, thing: str) -> AmissState | None:
        is_gone = thing not in self.world.entities
        for state in self.states_of(thing):
            if state.fields.gone == is_gone and ThingTraits.of(self.world).passes(thing, state.test):
                return state
        return None


TRAITS = (AmissTraits,)
