"""One agent's tree, keys and random stream."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

from py_trees.common import Status

from behaviours.engine.attachments import Attachment
from behaviours.engine.clock import NEVER
from behaviours.engine.compact import compact
from behaviours.engine.decorated import DecoratedNode
from behaviours.engine.dice import Dice
from behaviours.engine.events import Record
from behaviours.engine.node import RUNNING, Composite, Node, Step
from behaviours.engine.part import Part
from behaviours.engine.plan import EVERY_KEY, PartPlan, TreePlan
from behaviours.engine.retrying import try_again
from behaviours.keys.common import ALIKE, CommonKey, common_key
from behaviours.keys.values import Key

if TYPE_CHECKING:
    from behaviours.engine.engine import Engine

_NONE_CONSUMED: Mapping[str, int] = {}


class Mind:
    """One agent's running instance of a tree, with its own nodes, keys and random stream.

    Each pass works out anew when the agent must next wake, and which keys it is watching.

    Keys are bits: `watching` are those whose change wakes it; `changed` have changed since this pass
    began; `dirty` since the one before began, and conditions on no dirty key need no new test.
    """

    __slots__ = (
        "asleep_until",
        "body",
        "changed",
        "consumed",
        "dice",
        "dirty",
        "due",
        "effects",
        "engine",
        "frame",
        "id",
        "idle",
        "index",
        "keys",
        "log",
        "next_wake",
        "parts",
        "plan",
        "records",
        "repeating",
        "result",
        "root",
        "step",
        "suspended",
        "team",
        "watching",
    )
    plan: TreePlan
    root: Node
    step: Step

    def __init__(self, engine: Engine, index: int, agent: str, team: str, plan: TreePlan, body: Any) -> None:
        self.engine = engine
        self.index = index
        self.id = agent
        self.team = team
        self.body = body  # What the world's nodes act on.
        self.log = engine.log
        self.records = engine.log.records
        self.dice = Dice(engine.seed, agent)
        self.frame = engine.frame
        self.due = self.next_wake = NEVER
        self.asleep_until = 0  # What the task that is being updated has asked for.
        self.watching = self.changed = self.dirty = 0
        self.effects = 0  # Counts whatever makes a pass more than a string of refusals.
        self.idle = self.suspended = False
        self.repeating: tuple[Record | str, ...] = ()  # What its idle branches would log in each frame.
        self.result = Status.INVALID  # Of its latest pass, after the root's decorators.
        self.keys: dict[str, Key] = {}
        self.parts: dict[str, Part] = {}
        self.consumed = _NONE_CONSUMED  # The latest firing that it has used up, for each trigger.
        self.build(plan)

    @property
    def now(self) -> int:
        return self.engine.frame

    def build(self, plan: TreePlan) -> None:
        """Makes the nodes anew. The keys that are still declared keep their values."""
        self.unsubscribe()
        if self.engine.observer:
            self.engine.observer.building(self)
        self.plan = plan
        old = {label: self.own_key(label) for label in self.own_keys()}
        self.keys = {}
        for label, spec in plan.keys.items():
            if spec.scope != "agent":
                self.keys[label] = self.engine.shared_key(spec, self.team)
            elif label in old:
                self.keys[label] = old[label]
                old[label].redeclare(spec)
            else:
                self.keys[label] = Key(spec, self.log)
        self.keys = compact(self.keys)
        for label, bit in plan.bits.items():
            key = self.keys[label]
            known = key.bit_for(self)  # Two labels can name one shared key.
            key.add_reader(self, known | bit if known else bit)
        self.engine.key_users.add(self)
        self.parts = {}
        writer = self.log.writer
        self.step = self._build_step(plan.root)
        self.log.writer = writer
        self.root, self.parts = self.step.node, compact(self.parts)

    def use_common_keys(self) -> None:
        """Saves memory, for a new mind whose `self.` keys will be written only through `own_key`."""
        for label in _unread_keys(self.plan):
            if self.keys[label].written is None:
                self.keys[label] = common_key(label, self.keys[label].value)

    def own_key(self, label: str) -> Key:
        """The key, as one that can be written."""
        key = self.keys[label]
        if type(key) is CommonKey:
            common, key = key, Key(key.spec, self.log)
            self.keys[label], key.value = key, common.value
        return key

    def unsubscribe(self) -> None:
        if self.keys:
            self.engine.key_users.remove(self)
        for key in self.keys.values():
            key.remove_reader(self)

    def _build_step(self, plan: PartPlan) -> Step:
        node = self.parts[plan.address] = cast(Node, plan.cls(plan, self))
        attachments = []
        for part in (*plan.decorators, *plan.services):
            made = self.parts[part.address] = cast(Attachment, part.cls(part, self))
            attachments.append(made)
        if isinstance(node, Composite):
            node.adopt(tuple(map(self._build_step, plan.children)))
        self.log.writer = plan.address
        node.setup()
        return DecoratedNode(node, attachments) if attachments else node

    def think(self, frame: int) -> int:
        """Makes one pass, and returns the frame of its earliest timer."""
        self.frame = frame
        self.next_wake = NEVER
        self.dirty = self.changed
        self.watching = self.changed = 0
        self.repeating = ()
        records = self.records
        records.append(self.id)
        if self.root.status is RUNNING:
            status = self.step.resume()
        elif self.suspended:
            status = RUNNING  # With nothing to wake for.
        else:
            status, self.idle = try_again(self.step, self.idle)
        if records[-1] is self.id:
            records.pop()
        self.result = status
        return self.next_wake if status is RUNNING or self.idle else 0

    def wake_at(self, frame: int) -> None:
        """During a pass: asks for another no later than that frame, or the next if that has come."""
        if frame < self.next_wake:
            self.next_wake = frame

    def wake(self) -> None:
        """Asks for a pass as soon as the order of agents allows."""
        self.engine.wake(self)

    def key_changed(self, bit: int) -> None:
        self.changed |= bit
        self.dirty |= bit
        if self.watching & bit:
            self.engine.wake(self)

    def running(self) -> Iterator[Node]:
        """The running nodes, parents first."""
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            if node.status is RUNNING:
                yield node
                waiting += reversed(node.children)

    def own_keys(self) -> dict[str, Key]:
        return {label: key for label, key in self.keys.items() if key.spec.scope == "agent"}

    def save(self) -> dict[str, Any]:
        return self.save_own() | {"parts": self.save_parts()}

    def save_own(self) -> dict[str, Any]:
        """All but its nodes, which only a pass or an edit can change."""
        saved = {
            "dice": self.dice.state,
            "keys": {label: key.save() for label, key in self.keys.items() if key.spec.scope == "agent"},
            "consumed": dict(self.consumed),
            "idle": self.idle,
            "due": None if self.due == NEVER else self.due,
            "watching": [label for label, bit in self.plan.bits.items() if self.watching & bit],
        }
        if self.suspended:
            saved["suspended"] = True
        return saved

    def load(self, data: Mapping[str, Any]) -> None:
        self.dice.state = data["dice"]
        for label, key in self.own_keys().items():
            saved = data["keys"].get(label)
            if type(key) is not CommonKey or repr(saved) != repr(key.save()):  # 1 is not 1.0.
                self.own_key(label).load(saved)
        self.load_parts(data["parts"])
        self.consumed = dict(data.get("consumed", {})) or _NONE_CONSUMED
        self.idle, self.suspended = data["idle"], "suspended" in data
        self.watching = sum(self.plan.bits.get(label, 0) for label in data["watching"])
        self.engine.schedule(self, NEVER if data["due"] is None else data["due"])

    def save_parts(self) -> dict[str, Any]:
        return {address: data for address, part in self.parts.items() if (data := part.save())}

    def load_parts(self, saved: Mapping[str, Any]) -> None:
        # Children first: a composite finds its place by seeing which of them is running.
        for address, part in reversed(self.parts.items()):
            part.load(saved.get(address, {}))
        self.changed = EVERY_KEY


@lru_cache(maxsize=64)
def _unread_keys(plan: TreePlan) -> list[str]:
    """Of those that start alike. A project's own node may read any key."""
    if any(part.cls.is_own for part in plan.parts.values()):
        return []
    used = {label for part in plan.parts.values() for label in part.uses} | plan.bits.keys()
    return [label for label in ALIKE if label not in used]


def save_keys(keys: Mapping[str, Key]) -> dict[str, Any]:
    return {label: key.save() for label, key in keys.items()}


def load_keys(keys: Mapping[str, Key], saved: Mapping[str, Any]) -> None:
    for label, key in keys.items():
        key.load(saved.get(label))
