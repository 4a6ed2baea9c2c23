"""Makes senses follow their keys: those that their numbers are bound to, and those that a tree may set."""

from collections.abc import Callable, Mapping
from typing import Any

from behaviours.bodies.body import Body
from behaviours.keys.types import shown
from behaviours.keys.values import THE_GAME, Key
from behaviours.projects.specs import AgentSpec
from behaviours.senses import memory, suspicion
from behaviours.senses.bindings import number_at
from behaviours.senses.perceiving import senses_of
from behaviours.senses.settings import Senses
from behaviours.trace.kinds import EventKind


class Follower:
    """The reader of one agent's keys on behalf of its senses. A key's bit is its index in `_keys`."""

    def __init__(
        self,
        agent: Body,
        keys: dict[str, Key],
        tune: Callable[[Senses], None],
        kinds: Callable[[], Mapping[str, EventKind]],
    ) -> None:
        """`tune` is told when the senses' numbers change."""
        self._tune, self._kinds = tune, kinds
        self._agent, self._senses = agent, senses_of(agent)
        meter, recall = self._senses.suspicion, self._senses.memory
        self._meter_keys = (meter.writes.level, meter.writes.state) if meter else ()
        self._enemy_key = recall.writes.enemy if recall else None
        self._bound = {binding.key for binding in agent.spec.bindings}
        labels = dict.fromkeys((*sorted(self._bound), *self._meter_keys, self._enemy_key))
        self._keys = [(label, keys[label]) for label in labels if label]
        for bit, (_, key) in enumerate(self._keys):
            key.add_reader(self, bit)

    def start(self, old: AgentSpec | None = None) -> None:
        """Takes in the values that its keys start with, or those that an edit has given them."""
        spec = self._agent.spec
        for label, key in self._keys:
            if old is None or old.bindings != spec.bindings:
                self._tell_if_unusable(label, key)
            is_new = old is None or old.keys.get(label) != spec.keys.get(label)
            is_set = key.value != key.spec.type.start or old is not None
            if label in self._meter_keys and key.spec.scope == "agent" and is_new and is_set:
                suspicion.take_write(self._agent, key)
        meter = self._senses.suspicion
        is_own = all(key.spec.scope == "agent" for label, key in self._keys if label in self._meter_keys)
        if meter and meter.levels and is_own:  # Its enum need not begin with its lowest level.
            suspicion.report(self._agent, meter)

    def stop(self) -> None:
        for _, key in self._keys:
            key.remove_reader(self)

    def key_changed(self, bit: int) -> None:
        (label, key), agent, log = self._keys[bit], self._agent, self._agent.world.log
        is_from_outside = self._is_from_outside(log.records[(key.written or 0) - log.dropped])
        if not (is_from_outside or label in self._bound):
            return
        turn, end = log.whose_turn, log.end
        if label in self._bound:
            self._retune()
            self._tell_if_unusable(label, key)
        if is_from_outside and label in self._meter_keys:
            suspicion.take_write(agent, key)
        elif is_from_outside and label == self._enemy_key and key.value is None:
            memory.forget_latest(agent, key)
        if log.end != end:
            log.turn_to(turn)

    def _retune(self) -> None:
        agent, before = self._agent, self._senses
        self._senses = senses = senses_of(agent)
        self._tune(senses)
        if before.suspicion and senses.suspicion != before.suspicion:
            suspicion.follow_levels(agent, before.suspicion)
        if senses.memory != before.memory:
            memory.review(agent)

    def _tell_if_unusable(self, label: str, key: Key) -> None:
        agent = self._agent
        for binding in agent.spec.bindings:
            if binding.key == label and (used := number_at(agent.bound_archetype, binding.path)) != key.value:
                detail = f"{label} is {shown(key.value)}, so it uses {shown(used)}"
                agent.world.log.add_for(agent.id, "unusable", binding.words, detail, key.written)

    def _is_from_outside(self, write: Any) -> bool:
        """Whether a node, command, rule or game made it: not a sense, a hold's end or someone's going."""
        log, writer = self._agent.world.log, write[4]
        if not isinstance(writer, int):
            return isinstance(writer, str) or writer == THE_GAME
        if writer < log.first_in(log.frame):  # Only a sense writes on the strength of an earlier frame.
            return False
        kind = self._kinds().get(log.records[writer - log.dropped][0])
        return kind is not None and not kind.by_sense and kind.name != "gone"
