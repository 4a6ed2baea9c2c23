"""The player of an exploring run: whom it controls, and the simple things that it can do."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.features.combat.weapons import abilities_of
from runtime.features.explore import places
from runtime.features.explore.detectors import is_thinking
from runtime.features.orders.archetype_fields import Unit
from runtime.world.entities import Agent
from runtime.world.world import World

# What a player does, step by step: an input in a scenario's form but for its time, or seconds to wait.
Steps = Iterator[Document | float]
INTRUDER = "intruder"
_STURDY = 100_000  # Health.
_LONGEST_WALK = 20  # Seconds.


class Player:
    """A seeded player. One that `leaps` is set down where it wants to be, and does not walk there.

    `interest` is how much each tree has left to cover, by its file.
    """

    def __init__(
        self, world: World, dice: Random, leaps: bool, interest: Mapping[str, int], noises: Sequence[str]
    ) -> None:
        self.world, self.dice, self.leaps, self.noises = world, dice, leaps, noises
        self._interest = interest
        self._quarry = ""

    @property
    def characters(self) -> list[Agent]:
        """Those that it controls, and that are still in play."""
        if (own := self.world.agents.get(INTRUDER)) and not own.placed:  # The level may use that id too.
            return [own]
        return [one for one in self.world.agents.values() if one.spec.archetype.player or one.is_possessed]

    def enter(self) -> Steps:
        """In a level with no player, it takes one agent over; or if all are friends, brings in an enemy."""
        agents = list(self.world.agents.values())
        if self.characters or not agents:
            return
        thinker = self.dice.choice([one for one in agents if one.mind] or agents)
        if enemies := [one for one in agents if one.mind and thinker.is_hostile_to(one.id)]:
            yield {"type": "Possess", "agent": self.dice.choice(enemies).id}
        elif INTRUDER not in self.world.used_ids and (
            floor := thinker.surroundings.any_floor(self.dice.random())
        ):
            yield {"type": "Spawn", "fields": {"id": INTRUDER, "team": "intruders", "at": list(floor)}}
        yield 0.1

    def send_a_double(self) -> Steps:
        """One who cannot be killed, since a player who leaps among enemies seldom lives to see much."""
        originals = [one for one in self.characters if one.placement.archetype and one.spec.archetype.player]
        if originals and INTRUDER not in self.world.used_ids:
            original = self.dice.choice(originals)
            fields = {"id": INTRUDER, "archetype": original.placement.archetype, "health": _STURDY}
            yield {"type": "Spawn", "fields": fields | {"at": list(places.rounded(original.at))}}

    def guide(self, character: Agent, target: Agent) -> Agent:
        """The one whose reach says where the character may be. A player climbs, and finds keys."""
        return target if self.leaps and places.is_open_to(target, target.at) else character

    def place_by(
        self, target: Agent, character: Agent, metres: tuple[float, float], degrees: tuple[float, float]
    ) -> Point | None:
        """One who walks and can reach no such place goes as near to one as it can."""
        guides = self.guide(character, target), target
        return next(
            filter(None, (places.in_view_of(target, one, self.dice, metres, degrees) for one in guides)), None
        )

    def target(self, character: Agent | None) -> Agent | None:
        """Often the same again, since it takes several blows or alarms to reach the far ends of a tree."""
        own = {one.id for one in self.characters}
        others = [one for one in self.world.agents.values() if is_thinking(one) and one.id not in own]
        if not others:
            return None
        same = [one for one in others if one.id == self._quarry]
        if same and self.dice.random() < 0.6:
            return same[0]
        # Each kind has the same chance, so that one boss is not lost among a hundred rats.
        kinds = Counter(one.placement.archetype for one in others)
        weights = [self._appeal(one, character) / kinds[one.placement.archetype] for one in others]
        target = self.dice.choices(others, weights)[0]
        self._quarry = target.id
        return target

    def go(self, character: Agent, point: Point) -> Steps:
        """As far as it can in a while."""
        if self.leaps:
            yield {"type": "Teleport", "agent": character.id, "point": list(point)}
            yield 0.1
            return
        yield self.walk(character, point)
        for _ in range(2 * _LONGEST_WALK):
            yield 0.5
            if not character.path:
                return

    def walk(self, character: Agent, point: Point) -> Document:
        if _takes_orders(character):
            return {"type": "GiveOrder", "agent": character.id, "kind": "move", "point": list(point)}
        return {"type": "GoTo", "agent": character.id, "point": list(point)}

    def hide(self, character: Agent) -> Steps:
        if character.path:
            yield self.walk(character, places.rounded(character.at))
        yield from self.go(character, places.hideout(character, self.dice, math.inf if self.leaps else 25))

    def abilities(self, character: Agent, harmful: bool) -> list[str]:
        usable = ((name, one) for name, one in abilities_of(character.spec).items() if one.aim != "passive")
        return [
            name
            for name, one in usable
            if not harmful or one.damage > 0 or one.delivery == "swing" or one.aim == "actor"
        ]

    def use(self, character: Agent, ability: str, target: Agent, point: Point) -> Document:
        named = {"agent": character.id, "ability": ability}
        if not _takes_orders(character):
            return {"type": "Use", **named, "point": list(places.rounded(point))}
        aims: dict[str, Document] = {
            "actor": {"target": target.id},
            "point": {"point": list(places.rounded(point))},
        }
        return {
            "type": "GiveOrder",
            **named,
            "kind": "use",
            **aims.get(abilities_of(character.spec)[ability].aim, {}),
        }

    def noise(self, point: Point, loudness: float) -> Document:
        kind = self.dice.choice(self.noises)
        return {"type": "MakeNoise", "point": list(point), "loudness": round(loudness), "kind": kind}

    def _appeal(self, target: Agent, character: Agent | None) -> float:
        plan = target.spec.plan
        uncovered = max((self._interest.get(file, 0) for file in plan.sources), default=0) if plan else 0
        walk = 0 if self.leaps or character is None else math.dist(character.at, target.at)
        return (3 + uncovered) / (10 + walk) ** 2


def _takes_orders(character: Agent) -> bool:
    return is_thinking(character) and Unit.of(character.spec.archetype).orders is not None
