"""Spreads a burst of queries over several frames."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.engine.node import RUNNING
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

Asking = tuple[str, str]  # An agent, and the address of its node.
# A count, and not a time, so that every machine agrees.
_FEWEST_A_FRAME = 12
_AGENTS_TO_A_QUERY = 30  # So a whole crowd is answered within half a second.


class SavedTurns(msgspec.Struct):
    """What the feature saves."""

    queries_waiting: list[Asking] | UnsetType = UNSET


class QueryTurns(Feature):
    """The feature that lets so many queries run in a frame. The rest wait, in the order that they asked."""

    saved_type = SavedTurns

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._waiting: dict[Asking, None] = {}
        self._called: set[Asking] = set()  # Those of them whose turn is in this frame.
        self._spare = 0  # The turns that this frame has left for others.

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(project.library.names("queries"))

    @property
    def budget(self) -> int:
        return max(_FEWEST_A_FRAME, math.ceil(len(self.world.agents) / _AGENTS_TO_A_QUERY))

    def take_turn(self, asking: Asking) -> bool:
        """If it cannot run now it is put in the queue, and its agent is woken when it can."""
        if asking in self._called:
            self._called.remove(asking)
            del self._waiting[asking]
        elif self._spare:
            self._spare -= 1
        else:
            self._waiting[asking] = None
            return False
        return True

    @system("senses", order=2000)
    def call_the_next(self) -> None:
        self._spare, self._called, gone = self.budget, set(), []
        for asking in self._waiting:
            if not self._spare:
                break
            mind = agent.mind if (agent := self.world.agents.get(asking[0])) else None
            if mind and getattr(mind.parts.get(asking[1]), "status", None) is RUNNING:
                self._called.add(asking)
                self._spare -= 1
                mind.wake()
            else:
                gone.append(asking)
        for asking in gone:
            del self._waiting[asking]

    def reset(self) -> None:
        self._waiting = {}

    def save(self) -> SavedTurns:
        return SavedTurns(list(self._waiting) or UNSET)

    def load(self, saved: SavedTurns) -> None:
        self._waiting = dict.fromkeys(saved.queries_waiting or ())


FEATURES = (QueryTurns,)
