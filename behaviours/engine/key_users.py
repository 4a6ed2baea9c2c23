"""Which minds use each key, and which keys hold each entity."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from behaviours.engine.plan import TreePlan
from behaviours.keys.mentions import Mentions
from behaviours.keys.values import Key

if TYPE_CHECKING:
    from behaviours.engine.mind import Mind


@lru_cache(maxsize=64)
def actor_keys(plan: TreePlan) -> list[str]:
    return [label for label, spec in plan.keys.items() if (spec.type.of or spec.type).name == "actor"]


@lru_cache(maxsize=64)
def _shared_keys(plan: TreePlan) -> list[str]:
    return [label for label, spec in plan.keys.items() if spec.scope != "agent"]


class KeyUsers:
    """The indexes that let an agent leave without a look at every other's keys."""

    def __init__(self) -> None:
        self._counts = Counter[Key]()  # Of each shared key's uses.
        self._owners: dict[Key, Mind] = {}  # Of the agents' own keys that can hold another.
        self._mentions = Mentions(_ids_in)

    def add(self, mind: Mind) -> None:
        for label in _shared_keys(mind.plan):
            self._counts[mind.keys[label]] += 1
        for key in _holding_keys(mind):
            if key.spec.scope == "agent":
                self._owners[key] = mind
            key.on_value = self._mentions.note
            if key.value or key.holds:
                self._mentions.note(key)

    def remove(self, mind: Mind) -> None:
        for key in (mind.keys[label] for label in _shared_keys(mind.plan)):
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]
        for key in _holding_keys(mind):
            if key not in self._counts:
                self._owners.pop(key, None)
                self._mentions.drop(key)
                key.on_value = None

    def is_used(self, shared: Key) -> bool:
        return shared in self._counts

    def minds_holding(self, entity: str, everyone: Iterable[Mind]) -> set[Mind]:
        """Those with it in a key, `self` apart."""
        keys = self._mentions.holders_of(entity)
        minds = {self._owners[key] for key in keys if key in self._owners}
        if shared := {key for key in keys if key in self._counts}:
            minds.update(mind for mind in everyone if not shared.isdisjoint(mind.keys.values()))
        return minds


def _holding_keys(mind: Mind) -> list[Key]:
    return [mind.keys[label] for label in actor_keys(mind.plan) if label != "self"]


def _ids_in(key: Key) -> Iterator[str]:
    for value in key.all_values:
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, str):
                yield item
