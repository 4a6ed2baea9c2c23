"""What would come of using an ability at the pointer."""

import math
from dataclasses import dataclass

from behaviours.assets.ids import label_of
from behaviours.keys.types import Point
from behaviours.senses.hearing import earshot
from behaviours.senses.perceiving import senses_of
from runtime.features.combat import readiness
from runtime.features.combat.abilities import Ability
from runtime.features.combat.player.driver import title_of
from runtime.features.combat.weapons import abilities_of, armour_against
from runtime.features.orders.player.squad import Squad, ability_of
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.picking import pictured_at


@dataclass(frozen=True)
class AimPreview:
    """A preview of one unit's ability at a point: what is in the way, who would hear, and who is at risk."""

    unit: AgentView
    name: str
    ability: Ability
    at: Point
    target: AgentView | None

    @property
    def lacks_target(self) -> bool:
        return self.ability.aim == "actor" and self.target is None

    @property
    def obstacle(self) -> str:
        return readiness.obstacle(self.unit, self.ability, self.at)

    @property
    def is_silent(self) -> bool:
        return readiness.is_silent(self.unit, self.ability, self.target.id if self.target else None)

    @property
    def used_from(self) -> Point:
        """Where the unit would stand, if it could walk straight into range."""
        (x, y), gap = self.unit.at, math.dist(self.unit.at, self.at)
        share = max(0.0, 1 - self.ability.range / gap) if gap else 0.0
        return x + (self.at[0] - x) * share, y + (self.at[1] - y) * share

    @property
    def noises(self) -> list[tuple[Point, float]]:
        """The place and loudness of each."""
        own = 0.0 if self.is_silent else self.ability.noise
        both = (self.used_from, own), (self.at, self.ability.landing_noise)
        return [(at, self.unit.world.carry_of(loudness)) for at, loudness in both if loudness]

    @property
    def listeners(self) -> list[AgentView]:
        """The enemies that would hear it where they stand now, apart from its target."""
        kind = self.ability.noise_kind or self.name
        hearers = (
            agent
            for at, loudness in self.noises
            for agent in self.unit.world.agents_near(at, loudness)
            if (hearing := senses_of(agent).hearing)
            and hearing.notices(kind)
            and math.dist(agent.at, at) <= earshot(agent, at, loudness)
        )
        return [
            one
            for one in dict.fromkeys(hearers)
            if one is not self.target and self.unit.is_hostile_to(one.id)
        ]

    @property
    def endangered(self) -> list[AgentView]:
        """Those of its own team within a harmful blast."""
        near = self.unit.world.agents_near(self.at, self.ability.blast) if self.ability.damage > 0 else []
        return [agent for agent in near if self.ability.blast and agent.team == self.unit.team]

    @property
    def lines(self) -> list[tuple[str, str]]:
        """What to say at the pointer, each line with its tone: "good", "bad" or ""."""
        lines = [(f"{title_of(self.name, self.ability)} · {label_of(self.unit.id)}", "")]
        if self.lacks_target:
            return [*lines, ("Choose a target", "")]
        worn = armour_against(self.target.spec, self.name) if self.target and self.ability.damage > 0 else []
        if through := [1 - one.armour for one in worn]:
            lines.append((f"Its armour stops {1 - math.prod(through):.0%} of this", "bad"))
        if self.ability.silent_from_behind:
            lines.append(
                ("Silent from here", "good") if self.is_silent else ("Loud: get behind, unseen", "bad")
            )
        if self.noises:
            count = len(self.listeners)
            lines.append((f"{count} will hear", "bad") if count else ("No one else is in earshot", "good"))
        if friends := self.endangered:
            lines.append((f"In the blast: {', '.join(label_of(agent.id) for agent in friends[:3])}", "bad"))
        if self.obstacle:
            lines.append(("Walks into range first", ""))
        if resting := readiness.resting(self.unit, self.name):
            lines.append((resting.capitalize(), ""))
        return [*lines, ("Click to use it", "")] if self.ability.aim == "self" else lines


def aim_at(squad: Squad, name: str, point: Point, slack: float) -> AimPreview | None:
    """None if no one selected can use it. A target may be `slack` metres from the point."""
    unit = next(iter(squad.users(name, point)), None)
    if unit is None or (own := ability_of(unit, name)) is None:
        return None
    ability, target = abilities_of(unit.spec)[own], None
    if ability.aim == "self":
        point = unit.at
    elif ability.aim == "actor":
        is_for_friends = ability.damage < 0
        near = agents_at(unit.world, point, slack)
        target = next((agent for agent in near if (agent.team == unit.team) == is_for_friends), None)
    return AimPreview(unit, own, ability, target.at if target else point, target)


def agents_at(world: Snapshot, point: Point, slack: float) -> list[AgentView]:
    """Those whose own picture is at a point; then those whose edge is within `slack`, the nearest first."""
    pictured = [
        world.agents[one.id] for one in pictured_at(world, point, slack / 4) if one.id in world.agents
    ]
    widest = float(world.bodies.rows["radius"].max(initial=0))
    near = sorted(world.agents_near(point, slack + widest), key=lambda agent: math.dist(agent.at, point))
    reached = (agent for agent in near if math.dist(agent.at, point) <= agent.radius + slack)
    return list(dict.fromkeys((*pictured, *reached)))
