"""The live keys of things: writes them, carries changes along wires, and tells other features."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Container
from typing import TYPE_CHECKING, Any

from behaviours.assets.problems import unknown
from behaviours.keys.declarations import KeySpec, hidden_key
from behaviours.keys.types import ValueType
from behaviours.keys.values import Key
from behaviours.projects.specs import AgentSpec
from runtime.features.things.archetype_fields import ThingUser
from runtime.features.things.functions import NEWS
from runtime.features.things.loading import Link, PlacedThing, links_of_copy, subject_of
from runtime.features.things.rules import carried_subject, holders_subject
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView, EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature

if TYPE_CHECKING:
    from runtime.world.world import World

_ITEMS = ValueType("list", of=ValueType("string"))
MOST_PULSES = 8  # How often one wire can carry a change in a row, which only a loop needs.


class ThingListener:
    """A second base for a `Feature` that is to be told what happens to things."""

    def thing_changed(self, thing: str, key: str, event: int) -> None:
        """One of a thing's keys has a new value. `event` is the write, whose agent and basis say by whom."""

    def thing_added(self, thing: str) -> None:
        """A copy has been made in play."""

    def thing_used(self, agent: Agent, thing: str, use: str, event: int) -> None:
        """An agent has finished a use, and its effects have been made."""


class ThingKeys(ThingTraits, Feature):
    """The feature that holds things' keys. They are shared keys, so they are saved, logged and recorded."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.keys: dict[str, Key] = {}  # By subject.
        self._watched: list[tuple[Key, str]] = []  # Each with its thing, or "" for a world key.
        self._changed: deque[int] = deque()  # Places among those.
        self._is_settling = False
        # By a key's subject, the agents that have read it since it last changed.
        self.watchers: dict[str, set[str]] = {}

    def adopt(self) -> None:
        super().adopt()
        world, old = self.world, self.keys
        self._old_subjects = set(old)  # Until the agents have been fitted again.
        self._let_go()
        self.listeners = [one for one in world.features if isinstance(one, ThingListener)]
        self._links: dict[str, list[Link]] = {}
        for link in self.links:
            self._links.setdefault(link.source, []).append(link)
        for thing in self.placed.values():
            self.keep_keys_of(thing, old)
        for spec in self.shared.values():
            if spec.scope == "world":
                self._watch(self.keep(spec.subject(""), spec), "")
        for team in sorted({spec.archetype.team for spec in world.loaded.specs.values()}):
            self._keep_for(team)

    def keep_keys_of(self, thing: PlacedThing, old: Container[str]) -> None:
        for name, spec in thing.keys.items():
            self._watch(self.keep(subject_of(thing.id, name), spec, old), thing.id)
        self.keep(holders_subject(thing.id), hidden_key("users", thing.id, "world", ()))
        if thing.id in self.copies:
            for link in links_of_copy(self.links, self.placed[self.copies[thing.id][0]], thing.id):
                self._links.setdefault(link.source, []).append(link)

    def drop(self) -> None:
        super().drop()
        self._let_go()

    def _let_go(self) -> None:
        for key, _ in self._watched:
            key.remove_reader(self)
        self.world.engine.kept.difference_update(self.keys.values())
        self.keys, self._watched = {}, []
        self._changed.clear()

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        self._keep_for(spec.archetype.team)
        carries = KeySpec("carries", _ITEMS, ThingUser.of(spec.archetype).carries)
        is_new = carried_subject(agent.id) not in self._old_subjects and bool(carries.default)
        self.keep(carried_subject(agent.id), carries, () if is_new else None)

    def removed(self, entity: EntityView) -> None:
        has_left = not self.world.bodies["present"][entity.row]  # One that is out of play keeps its items.
        if (
            has_left
            and isinstance(entity, Agent)
            and (key := self.keys.pop(carried_subject(entity.id), None))
        ):
            self.world.log.turn_to("")
            key.set(key.spec.default, None, ("a removal",))  # Another may come to have its id.
            self.world.engine.kept.discard(key)

    def watch(self, agent: AgentView, subject: str) -> None:
        mind = agent.mind if isinstance(agent, Agent) else None
        if mind and NEWS.label in mind.keys and self.world.engine.is_thinking(mind):
            self.watchers.setdefault(subject, set()).add(agent.id)

    def wake_watchers(self, key: Key, thing: str) -> None:
        for own in sorted(self.watchers.pop(key.subject, ())):
            if (agent := self.world.agents.get(own)) and agent.mind and NEWS.label in agent.mind.keys:
                self.world.log.turn_to(own)
                news = ((thing, key.spec.name, key.written),)
                agent.mind.keys[NEWS.label].set(news, key.written, (f"a change to {thing}",))

    def _keep_for(self, team: str) -> None:
        for spec in self.shared.values():
            if spec.scope == "team":
                self.keep(spec.subject(team), spec)

    def keep(self, subject: str, spec: KeySpec, old: Container[str] | None = None) -> Key:
        """With the `old` keys, one that is new in the middle of a run logs its value, for the recording."""
        world = self.world
        before = world.log.end
        world.log.turn_to("")
        key = self.keys[subject] = world.engine.key_called(subject, spec)
        if old is not None and subject not in old and world.entities:
            world.log.add("write", subject, key.value, None)
        if world.log.end == before + 1:
            world.log.records.pop()
        world.engine.kept.add(key)
        return key

    def _watch(self, key: Key, thing: str) -> None:
        key.add_reader(self, len(self._watched))
        self._watched.append((key, thing))

    def reset(self) -> None:
        self.world.log.turn_to("")
        for key, thing in self._watched:
            if thing:
                key.set(key.spec.default, None, ("a new round",))
        self._changed.clear()

    def write(self, thing: str, key: str, value: Any, cause: int | None, agent: str = "") -> None:
        """Sets one of a thing's keys, on behalf of an agent if one is given. Raises `ValueError`."""
        if thing not in self.placed:
            raise ValueError(unknown("usable thing", thing, self.placed))
        if key not in (keys := self.placed[thing].keys):
            raise ValueError(unknown(f"key of {thing}", key, keys))
        value = keys[key].type.coerce(value)
        self.world.log.turn_to(agent)
        self.keys[subject_of(thing, key)].set(value, cause)
        self.settle()

    def key_changed(self, bit: int) -> None:
        """A tree may be in the middle of its pass, so what follows from the change waits for `settle`."""
        if not self._changed:
            self.world.unstored.append(self.settle)
        self._changed.append(bit)

    def settle(self) -> None:
        """Follows each change along its wires, nearest first."""
        if self._is_settling:
            return
        self._is_settling, pulses = True, Counter[Link]()
        while self._changed:
            key, thing = self._watched[self._changed.popleft()]
            if thing and key.written is not None:
                self.changed(thing, key.spec.name, key.written)
            for link in self._links.get(key.subject, ()):
                pulses[link] += 1
                if pulses[link] <= MOST_PULSES:
                    self._carry(link, key)
                elif pulses[link] == MOST_PULSES + 1:
                    self.world.log.add_for("", "wire_loop", thing or key.spec.name, None, key.written)
        self._is_settling = False
        self.world.engine.resume_turn()

    def changed(self, thing: str, key: str, event: int) -> None:
        self.wake_watchers(self.keys[subject_of(thing, key)], thing)
        for listener in self.listeners:
            listener.thing_changed(thing, key, event)

    def _carry(self, link: Link, source: Key) -> None:
        target, value = self.keys[link.target], source.value
        if target.spec.type.name == "bool":
            choices = source.spec.type.values
            value = source.spec.is_trigger or (value != choices[0] if choices else bool(value))
            value = value != link.inverted
            if target.spec.is_trigger and not value:
                return
        self.world.log.turn_to("")
        try:
            target.set(value, source.written, ("a wire",))
        except ValueError as error:
            self.world.log.add("wire_fault", target.spec.name, str(error), source.written)
