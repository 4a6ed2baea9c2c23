"""What follows from being a body or carrying one, in the present and the past."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.features.bodies.archetype_fields import Mortal
from runtime.features.bodies.game_fields import BodiesState
from runtime.features.bodies.offers import BodyOffers
from runtime.features.bodies.state import BODY, DEAD, HIDDEN_BODY, PORTABLE, UNCONSCIOUS, bodies_of, loads_of
from runtime.features.senses.concealment import Concealment, Factors
from runtime.features.things.traits import ThingTraits, copies_in
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.traits import OutOfPlay


class BodyTraits(BodyOffers, Concealment):
    """The bodies of a snapshot: they are out of play, slow their carriers, and are unseen when hidden."""

    _followed: tuple[object, object] = (None, None)

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return uses_bodies(project)

    def out_of_play(self, agent: str) -> OutOfPlay | None:
        if (body := bodies_of(self.world).get(agent)) is None:
            return None
        state = DEAD if body.is_dead else UNCONSCIOUS
        tags, words = ((HIDDEN_BODY,), f"{state}, and hidden") if body.hidden_in else ((BODY, state), state)
        return OutOfPlay(BODY, tags, words, body.wakes_at is not None)

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        load, pace = loads_of(self.world).get(agent.id), Mortal.of(spec.archetype).carry_pace
        agent.burden = None if load is None else pace if load in bodies_of(self.world) else 1.0

    def follow_game_state(self) -> None:
        world = self.world
        if self._followed[0] is world.game_state and self._followed[1] is world.entities:
            return
        self._followed = world.game_state, world.entities
        for one in world.entities.values():
            if isinstance(one, AgentView) and one.out_of_play != self.out_of_play(one.id):
                one.fit(one.placement, one.spec)
            elif isinstance(one, AgentView):
                self.fit(one, one.spec)
        world.sort_agents()
        self.place_usable_things()

    def moved_things(self) -> Mapping[str, tuple[Point, Point]]:
        return BodiesState.of(self.world.game_state).put_down or {}

    def resting_place(self, thing: str) -> Point:
        """Where it was last put down, unless an edit has moved it since."""
        placed = self.origin_of(thing)
        origin, at = self.moved_things().get(thing, (placed, placed))
        return at if origin == placed else placed

    def origin_of(self, thing: str) -> Point:
        """Where the level places it. A copy that was made in play has no such place for an edit to move."""
        if usable := copies_in(self.world).get(thing):
            return usable[1]
        return placed.at if (placed := self.world.level.things.get(thing)) else (0.0, 0.0)

    def place_usable_things(self) -> None:
        """One that has been moved is used where it now lies."""
        if things := ThingTraits.find(self.world):
            for own, thing in things.placed.items():
                if (at := self.resting_place(own)) != thing.placement.at:
                    things.placed[own] = thing._replace(placement=replace(thing.placement, at=at))

    def held_poses(self) -> dict[str, tuple[str, int]]:
        carriers = filter(None, map(self.world.agents.get, loads_of(self.world)))
        return {one.id: ("carry", 0) for one in carriers if one.legs != "idle"}

    def sight_factors(self) -> tuple[Factors | float, float]:
        world = self.world
        hidden = [world.entities[own].row for own, body in bodies_of(world).items() if body.hidden_in]
        if not hidden:
            return 1.0, 1.0
        factors = np.ones(len(world.bodies))
        factors[hidden] = 0
        return factors, 1.0

    def why_concealed(self, entity: EntityView) -> str:
        return f"it was hidden in {place}" if (place := self.hiding_place_of(entity)) else ""

    def hiding_place_of(self, entity: EntityView) -> str:
        return body.hidden_in if (body := bodies_of(self.world).get(entity.id)) else ""


def uses_bodies(project: Project) -> bool:
    """All its files count, since any archetype may be spawned and any ability picked up."""
    return any(
        _asks_for_bodies(fields)
        for document in project.documents.values()
        if isinstance(document, dict)
        for fields in (document, *_listed(document, "agents"), *_listed(document, "things"))
        if isinstance(fields, dict)
    )


def _listed(fields: Document, name: str) -> Sequence[object]:
    return found if isinstance(found := fields.get(name), list | tuple) else ()


def _asks_for_bodies(fields: Document) -> bool:
    return bool(
        fields.get("bodies_stay")
        or fields.get("knocks_out")
        or fields.get("leaves_body") == "always"
        or fields.get("starts_as") in (DEAD, UNCONSCIOUS)
        or PORTABLE in _listed(fields, "tags")
    )


TRAITS = (BodyTraits,)
