"""Keeps the list of the evidence that there is in the world."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from msgspec import UNSET
from msgspec.structs import replace

from behaviours.engine.clock import frames
from runtime.features.bodies.game_fields import BodiesState
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.features.evidence.archetype_fields import BODY, DEATH, KNOCK_OUT, Evidence, sense_of
from runtime.features.evidence.game_fields import Clue
from runtime.features.evidence.rules import clues_in
from runtime.features.evidence.traits import AmissTraits
from runtime.features.things.state import ThingListener
from runtime.features.things.traits import ThingTraits
from runtime.project.asset_kinds import ARCHETYPE
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature

if TYPE_CHECKING:
    from runtime.world.world import World

_MOVED = 1.0  # Metres.
_KEPT_FOR_WHY = frames(5)


class ClueKeeping(Feature, ThingListener):
    """The feature that notes each death, and each thing that goes amiss or is put right, and by whom."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.changed_in = -1  # The frame of the latest change to a clue.
        self._taking: tuple[Agent, int] | None = None  # Who is using up a thing, and that use's event.
        self._followed: tuple[object, object] = (None, None)  # The bodies and the loads.

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(_kinds_sought(project, loaded))

    def adopt(self) -> None:
        sought = _kinds_sought(self.world.project, self.world.loaded)
        self._keeps_remains = any(
            not (isinstance(kinds, list | tuple) and kinds) or BODY in kinds for kinds in sought
        )
        self.world.unstored.append(self._catch_up)

    def drop(self) -> None:
        self.world.update_state(clues=UNSET)

    def reset(self) -> None:
        self.drop()
        self.world.unstored.append(self._catch_up)

    def load(self, saved: None) -> None:
        self.changed_in = self.world.frame

    def _catch_up(self) -> None:
        """With what an edit has done, and with what happened before any agent had the sense."""
        world, things = self.world, ThingTraits.find(self.world)
        known = (what for what, clue in clues_in(world).items() if clue.kind != BODY)
        for thing in dict.fromkeys((*known, *(things.placed if things else ()))):
            self._review(thing, None, None)
        for row in world.bodies.rows["fallen"].nonzero()[0].tolist() if self._keeps_remains else ():
            if (what := world.ids[row]) not in clues_in(world) and what not in world.entities:
                spec = world.loaded.specs.get(what)
                self._lay(what, row, spec.archetype.team if spec else None, "", "", None)
        self.changed_in = world.frame

    def thing_changed(self, thing: str, key: str, event: int) -> None:
        if not AmissTraits.of(self.world).states_of(thing):
            return
        write = self.world.log.get(event)
        while write and write.basis == ("a wire",) and write.cause is not None:
            write = self.world.log.get(write.cause)
        self._review(thing, self.world.agents.get(write.agent) if write else None, event)

    def thing_added(self, thing: str) -> None:
        self._review(thing, None, None)

    def thing_used(self, agent: Agent, thing: str, use: str, event: int) -> None:
        is_used_up = ThingTraits.of(self.world).placed[thing].kind.uses[use].fields.removes
        self._taking = (agent, event) if is_used_up else None

    def entered(self, agent: Agent) -> None:
        if agent.id in clues_in(self.world):
            self.put(agent.id, None)

    def removed(self, entity: EntityView) -> None:
        if not isinstance(entity, Agent):
            (taker, use), self._taking = self._taking or (None, None), None
            self._review(entity.id, taker, use)
        elif not self.world.bodies["fallen"][entity.row]:
            self.entered(entity)
        elif entity.id not in bodies_of(self.world):  # It is only drawn where it fell.
            log = self.world.log
            deaths = (one for one in log.since(log.first_in(log.frame), entity.id) if one.kind == "died")
            if death := next(deaths, None):
                self._lay(
                    entity.id, entity.row, entity.spec.archetype.team, DEATH, death.subject, death.number
                )

    def follow_bodies(self, is_due: bool) -> None:
        """Those that stay in the world. With no change in their state, only when a look `is_due`."""
        world, state = self.world, BodiesState.of(self.world.game_state)
        if not is_due and state.fallen is self._followed[0] and state.loads is self._followed[1]:
            return
        self._followed = state.fallen, state.loads
        carriers = {load: carrier for carrier, load in loads_of(world).items()}
        for what, body in bodies_of(world).items():
            clue, agent, carrier = clues_in(world).get(what), world.out_of_play[what], carriers.get(what, "")
            if clue is None or clue.began < body.event:
                fall = world.log.get(body.event) if body.since == world.frame else None
                how = "" if not fall or fall.cause is None else DEATH if body.is_dead else KNOCK_OUT
                self._lay(what, agent.row, agent.spec.archetype.team, how, body.by, body.event)
                clue = clues_in(world)[what]
            if carrier != clue.carrier:
                self._move(what, clue, carrier or clue.carrier, carrier)
            elif is_due and not carrier and math.dist(clue.at, agent.at) > _MOVED:
                self._move(what, clue, "", "")

    def forget_remains(self) -> None:
        """Where only deaths are heeded, as in a dungeon, the dead would pile up in the game's state."""
        world = self.world
        for what, clue in () if self._keeps_remains else clues_in(world).items():
            if clue.kind == BODY and what not in world.entities and world.frame > clue.frame + _KEPT_FOR_WHY:
                self.put(what, None)

    def _lay(self, what: str, row: int, team: str | None, how: str, by: str, cause: int | None) -> None:
        world = self.world
        event = world.log.add_for("", "body_lies", what, True, cause)
        self.put(what, Clue(BODY, row, world.frame, event, event, by, team, how, world.bodies.position(row)))

    def _move(self, what: str, clue: Clue, by: str, carrier: str) -> None:
        world = self.world
        event, mover = (
            world.log.add_for("", "body_lies", what),
            world.agents.get(by) or world.out_of_play.get(by),
        )
        moves = dict(clue.moves) | {mover.spec.archetype.team if mover else "": event}
        moved = replace(
            clue, frame=world.frame, event=event, doer=by, happened="", moves=tuple(moves.items())
        )
        self.put(what, replace(moved, at=world.bodies.position(clue.row), carrier=carrier))

    def _review(self, thing: str, by: Agent | None, cause: int | None) -> None:
        world, traits, clue = self.world, AmissTraits.find(self.world), clues_in(self.world).get(thing)
        state, entity = traits.amiss_with(thing) if traits else None, world.entities.get(thing)
        is_same = not (clue and entity) or clue.row == entity.row
        if (state and state.name) == (clue and clue.kind) and is_same:
            return
        event, clue = world.log.add_for("", "went_amiss", thing, state and state.name, cause), None
        if state:
            row = entity.row if entity else len(world.ids) - 1 - world.ids[::-1].index(thing)
            clue = Clue(
                state.name, row, world.frame, event, event, by.id if by else "", by.team if by else None
            )
        self.put(thing, clue)

    def put(self, what: str, clue: Clue | None) -> None:
        clues = dict(clues_in(self.world))
        if clue:
            clues[what] = clue
        else:
            del clues[what]
        self.changed_in = self.world.frame
        self.world.update_state(clues=clues or UNSET)
        self.world.engine.resume_turn()


def _kinds_sought(project: Project, loaded: LoadedLevel) -> list[Any]:
    """The `kinds` of each sense for evidence. Any archetype counts, since it may yet be spawned."""
    if project.senses["evidence"] is not Evidence:
        return []
    raw = (one.get("evidence") for file, one in project.documents.items() if ARCHETYPE.holds(file))
    placed = filter(None, (sense_of(spec.archetype) for spec in loaded.specs.values()))
    return [one.get("kinds") for one in raw if isinstance(one, dict)] + [sense.kinds for sense in placed]
