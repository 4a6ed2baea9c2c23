"""The way in for a feature that has its own rules of harm."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability
from runtime.world.entities import Agent
from runtime.world.feature import Feature

if TYPE_CHECKING:
    from runtime.features.combat.missiles import Missile


class DamageModel(Feature):
    """The base of a feature that decides how a hit becomes harm. With none, a hit does its `damage`."""

    def force_of(self, ability: Ability) -> float:
        """What it brings against a tile's strength."""
        raise NotImplementedError

    def released(self, agent: Agent, name: str, at: Point, event: int) -> None:
        """An ability has been used. This is for what is not a matter of whom it hits."""

    def strike(self, missile: Missile, victim: Agent, share: float, cause: int | None) -> bool:
        """Does this share of the harm, to a friend or an enemy. Returns whether it can stagger the victim."""
        raise NotImplementedError

    def note_death(self, agent: Agent, by: str, cause: int) -> None:
        """It is still in the world."""


class Casualties(Feature):
    """The base of a feature that keeps the fallen in the world. With none, the dead leave it."""

    def keep_dead(self, agent: Agent, by: str, cause: int) -> bool:
        """Returns whether it has."""
        raise NotImplementedError

    def helpless_near(self, missile: Missile, at: Point, reach: float) -> list[Agent]:
        """Those out of play whom this could still harm, within reach centre to centre, the nearest first."""
        raise NotImplementedError

    def strike(self, missile: Missile, victim: Agent, cause: int | None) -> bool:
        """Before a hit does any harm. Returns whether it has taken the victim out of play instead."""
        raise NotImplementedError
