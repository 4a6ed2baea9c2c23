"""Direct control of one agent: turns a push, an aim and actions into commands. It knows no Qt."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from behaviours.engine.clock import frames
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.combat import readiness
from runtime.features.combat.commands import Reload, Use
from runtime.features.combat.traits import act_of
from runtime.features.combat.weapons import abilities_of, supply_of, usable_by
from runtime.features.orders.player.squad import title_of
from runtime.project.loading import AgentSpec
from runtime.world.commands import Aim, Jump, SetGait, Steer
from runtime.world.entities import Agent
from runtime.world.gaits import Gait

if TYPE_CHECKING:
    from runtime.player.running.game import Playable

BUFFER = frames(0.15)  # A press that comes this much too early still counts.
_STILL = (0.0, 0.0)
_SLOTS = 6


def slots_of(agent: Agent) -> dict[str, str]:
    """The ability that each action uses. A weapon that is picked up takes the place of the one before."""
    names = [name for name in usable_by(agent) if abilities_of(agent.spec)[name].aim != "passive"]
    return {f"ability_{number}": name for number, name in enumerate(names[:_SLOTS], 1)}


def can_leap(spec: AgentSpec) -> bool:
    return bool(spec.archetype.jump_height or spec.archetype.mantle_height)


def magazines_of(agent: Agent) -> list[str]:
    return [name for name in slots_of(agent).values() if abilities_of(agent.spec)[name].magazine]


class Driver:
    """The controller of one agent, which turns a player's movement, aim and actions into commands.

    Call `drive` whenever the world has advanced. It sends only changes, and only what can be done.
    """

    def __init__(self, game: Playable, own: str, tell: Callable[[str], None]) -> None:
        self._game, self.own, self._tell = game, own, tell
        self._push: Point = _STILL
        self._point: Point | None = None
        self._direction: Point | None = None
        self._held: set[str] = set()
        self._waiting: dict[str, int] = {}  # Presses not yet acted on, with the last frame for each.
        self._crouches = bool((agent := self.agent) and agent.gait == "crouch")
        # What was last sent. None at first, since a restored agent may be in the middle of a run.
        self._steered: Point | None = None
        self._gait: Gait | None = None
        self._aimed: float | None = None
        self._aimed_in = -1
        self._is_driving = False

    @property
    def agent(self) -> Agent | None:
        return world.agents.get(self.own) if (world := self._game.world) else None

    def target(self, reach: float) -> Point | None:
        """What it aims at. For a direction, that is `reach` metres along it."""
        if self._direction and (agent := self.agent):
            return offset(agent.at, _degrees(_STILL, self._direction), reach)
        return self._point

    def move(self, push: Point) -> None:
        """A push shorter than 1 is slower."""
        self._push = round(push[0] * 20) / 20, round(push[1] * 20) / 20  # A stick trembles.
        self.drive()

    def aim_at(self, point: Point | None) -> None:
        """With None it faces where it walks."""
        self._point, self._direction = point, None

    def aim_along(self, direction: Point) -> None:
        """With (0, 0) it faces where it walks."""
        self._point, self._direction = None, direction if any(direction) else None

    def press(self, action: str) -> None:
        if (agent := self.agent) is None:
            return
        self._held.add(action)
        if action in ("crouch", "run", "jump"):
            self._crouches = action == "crouch" and not self._crouches
        if action not in ("crouch", "run"):
            self._waiting[action] = agent.world.frame + BUFFER
        self.drive()

    def release(self, action: str) -> None:
        self._held.discard(action)
        self.drive()

    def let_go(self) -> None:
        self._held, self._waiting = set(), {}
        self.move(_STILL)

    def drive(self) -> None:
        agent = self.agent
        if agent is None or self._is_driving:  # A game says that it has advanced after each command.
            return
        self._is_driving = True
        try:
            self._walk(agent)
            if isinstance(agent.world, RecordedSnapshot):
                if self._waiting:
                    self._tell("This is the past. Resume from here to play.")
                self._waiting = {}
            else:
                self._turn(agent)
                self._act(agent)
        finally:
            self._is_driving = False

    def _walk(self, agent: Agent) -> None:
        if agent.world.outcome:
            self._push, self._held, self._waiting = _STILL, set(), {}
        push, before, self._steered = self._push, self._steered, self._push
        if push != before and (any(push) or before or agent.world.is_steered(self.own)):
            self._game.send(Steer(self.own, push))
        gait: Gait = "crouch" if self._crouches else "sprint" if "run" in self._held else "walk"
        if gait != self._gait and not isinstance(agent.world, RecordedSnapshot):
            self._gait = gait
            if gait != agent.gait:
                self._game.send(SetGait(self.own, gait))

    def _turn(self, agent: Agent) -> None:
        """At most once a frame, and once more for a press: a mouse moves far more often."""
        target, frame = self.target(1), agent.world.frame
        degrees = None if target is None else float(round(_degrees(agent.at, target)) % 360)
        is_due = frame != self._aimed_in or self._waiting
        if degrees != self._aimed and is_due and not agent.world.outcome:
            self._aimed, self._aimed_in = degrees, frame
            self._game.send(Aim(self.own, degrees))

    def _act(self, agent: Agent) -> None:
        if not self._held and not self._waiting:
            return
        slots, frame = slots_of(agent), agent.world.frame
        repeating = [
            one for one in slots if one in self._held and abilities_of(agent.spec)[slots[one]].automatic
        ]
        for action in dict.fromkeys([*reversed(self._waiting), *repeating]):
            if action not in repeating and frame > self._waiting[action]:
                is_over = True
            elif action in slots:
                is_over = self._use(agent, action, slots[action])
            else:
                is_over = self._jump(agent) if action == "jump" else action != "reload" or self._reload(agent)
            if is_over:
                self._waiting.pop(action, None)

    def _use(self, agent: Agent, action: str, name: str) -> bool:
        """This and the next two return whether the press has been dealt with."""
        ability = abilities_of(agent.spec)[name]
        if supply_of(agent, name).is_spent:
            self._held.discard(action)
            self._tell(f"{title_of(name, ability)}: none left")
            return True
        if _is_busy(agent) or readiness.resting(agent, name):
            return False
        self._game.send(Use(self.own, name, self.target(ability.range)))
        if not _is_busy(agent):  # It was refused, and would be again.
            self._held.discard(action)
        return True

    def _jump(self, agent: Agent) -> bool:
        body = agent.world.bodies.rows[agent.row]
        if agent.is_staggered or body["mantling"]:
            return False
        if agent.is_aloft and not (body["air_jumps"] or body["wall_jumps"]):
            return False
        if can_leap(agent.spec):
            self._game.send(Jump(self.own))
        return True

    def _reload(self, agent: Agent) -> bool:
        if _is_busy(agent):
            return False
        for name in magazines_of(agent):
            supply = supply_of(agent, name)
            if supply.loaded < abilities_of(agent.spec)[name].magazine and supply.spare != 0:
                self._game.send(Reload(self.own, name))
                break
        return True


def _is_busy(agent: Agent) -> bool:
    return agent.is_staggered or act_of(agent) is not None


def _degrees(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
