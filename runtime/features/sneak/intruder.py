"""What an intruder can do, and the commands by which a player has it done."""

import math

from behaviours.keys.types import Point
from runtime.features.combat.commands import Use
from runtime.features.light.commands import SwitchCarriedLight
from runtime.features.light.traits import LightTraits
from runtime.features.orders.archetype_fields import Unit
from runtime.features.orders.commands import GiveOrder
from runtime.features.trails.archetype_fields import TrailFields
from runtime.kernels.bodies import CROUCHING, SPRINTING, UPRIGHT
from runtime.world.command import Command
from runtime.world.commands import Possess, Steer
from runtime.world.entities import Agent

PREPARING = ("Teleport", "SwitchCarriedLight", "Possess")  # The inputs that come before a route.


class Intruder:
    """An agent as a search sees it: one of a squad, which takes orders, or one that is steered."""

    def __init__(self, agent: Agent) -> None:
        self.id, self.team, self.kind, self.radius = (
            agent.id,
            agent.team or "",
            agent.spec.archetype,
            agent.radius,
        )
        self.takes_orders = bool(Unit.of(self.kind).orders and agent.mind and not agent.is_possessed)
        speed = self.kind.speed * agent.haste * (agent.burden or 1.0)
        paces = {UPRIGHT: 1.0, CROUCHING: self.kind.crouch_pace, SPRINTING: self.kind.sprint_pace}
        self.speeds = {gait: speed * pace for gait, pace in paces.items() if pace > 0}  # Metres a second.
        if agent.burden:
            self.speeds.pop(SPRINTING, None)
        self.climbs = 0.0 if self.takes_orders else self.kind.mantle_height  # A squad has no key for it.
        self.trails = {name: one for name, one in TrailFields.of(self.kind).trails.items() if one}

    def go(self, at: Point, to: Point) -> Command:
        if self.takes_orders:
            return GiveOrder(self.id, "move", to)
        # A little over 1 long, so that rounding does not slow it.
        length = math.dist(at, to) / 1.001
        return Steer(
            self.id, (round((to[0] - at[0]) / length, 3) + 0, round((to[1] - at[1]) / length, 3) + 0)
        )

    def stop(self) -> Command:
        return GiveOrder(self.id, "stop") if self.takes_orders else Steer(self.id, (0.0, 0.0))

    def use(self, ability: str, point: Point | None) -> Command:
        return (
            GiveOrder(self.id, "use", point, ability=ability)
            if self.takes_orders
            else Use(self.id, ability, point)
        )


def preparations(agent: Agent) -> list[Command]:
    """What is done before setting out: a tree that would walk it about is stopped, and a torch put out."""
    commands: list[Command] = []
    kind = agent.spec.archetype
    if (light := LightTraits.find(agent.world)) and light.is_lit(agent):
        commands.append(SwitchCarriedLight(agent.id, False))
    if agent.mind and not (Unit.of(kind).orders or agent.is_possessed):
        commands.append(Possess(agent.id))
    return commands
