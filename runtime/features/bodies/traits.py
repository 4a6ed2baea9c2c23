"""What follows from being a body or carrying one, in the present and the past."""

import numpy as np

from runtime.features.bodies.archetype_fields import Mortal
from runtime.features.bodies.project_fields import BodyRules
from runtime.features.bodies.state import BODY, DEAD, PORTABLE, UNCONSCIOUS, bodies_of, loads_of
from runtime.features.senses.concealment import Concealment, Factors
from runtime.project.loading import AgentSpec, LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.traits import OutOfPlay


class BodyTraits(Concealment):
    """The bodies of a snapshot: they are out of play, slow their carriers, and are unseen when hidden."""

    _followed: tuple[object, object] = (None, None)

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        """The project's files count too, since any archetype may be spawned and any ability picked up."""
        kinds = (Mortal.of(spec.archetype) for spec in loaded.specs.values())
        return (
            BodyRules.of(loaded.settings).bodies_stay
            or any(kind.leaves_body == "always" or kind.starts_as != "awake" for kind in kinds)
            or any(PORTABLE in thing.tags for thing in loaded.level.things.values())
            or any(map(_uses_bodies, project.documents.values()))
        )

    def out_of_play(self, agent: str) -> OutOfPlay | None:
        if (body := bodies_of(self.world).get(agent)) is None:
            return None
        state = DEAD if body.is_dead else UNCONSCIOUS
        return OutOfPlay(BODY, (BODY, state), state, body.wakes_at is not None)

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        if loads_of(self.world).get(agent.id) in bodies_of(self.world):
            agent.haste *= Mortal.of(spec.archetype).carry_pace

    def follow_game_state(self) -> None:
        world = self.world
        if self._followed[0] is world.game_state and self._followed[1] is world.entities:
            return
        self._followed = world.game_state, world.entities
        changed = bodies_of(world).keys() | loads_of(world).keys()
        for one in world.entities.values():
            if isinstance(one, AgentView) and (one.id in changed or one.out_of_play or one.haste != 1):
                one.fit(one.placement, one.spec)
        world.sort_agents()

    def sight_factors(self) -> tuple[Factors | float, float]:
        world = self.world
        hidden = [world.entities[own].row for own, body in bodies_of(world).items() if body.hidden_in]
        if not hidden:
            return 1.0, 1.0
        factors = np.ones(len(world.bodies))
        factors[hidden] = 0
        return factors, 1.0

    def why_concealed(self, entity: EntityView) -> str:
        body = bodies_of(self.world).get(entity.id)
        return f"it was hidden in {body.hidden_in}" if body and body.hidden_in else ""


def _uses_bodies(document: object) -> bool:
    if not isinstance(document, dict):
        return False
    return bool(
        document.get("knocks_out")
        or document.get("leaves_body") == "always"
        or document.get("starts_as") in (DEAD, UNCONSCIOUS)
        or (isinstance(tags := document.get("tags"), list) and PORTABLE in tags)
    )


TRAITS = (BodyTraits,)
