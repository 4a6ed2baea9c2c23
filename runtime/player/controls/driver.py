"""Direct control of one agent: turns a push, an aim and actions into commands. It knows no Qt."""

import math
from collections.abc import Callable

from behaviours.engine.clock import frames
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.player.inputs.actions import DIRECTIONS
from runtime.player.running.game import Playable
from runtime.snapshots.entities import AgentView
from runtime.world.commands import Aim, Jump, SetGait, Steer
from runtime.world.gaits import Gait
from runtime.world.leaps import way_over
from runtime.world.world import World

BUFFER = frames(0.15)  # A press that comes this much too early still counts.
_STILL = (0.0, 0.0)


def can_leap(spec: AgentSpec) -> bool:
    return bool(spec.archetype.jump_height or spec.archetype.mantle_height)


class Driver:
    """The sender of one agent's commands, which turns a player's movement, aim and actions into commands.

    Call `drive` whenever the world has advanced. It sends only changes, and only what can be done.
    """

    actions: tuple[str, ...] = (*DIRECTIONS, "run", "crouch", "jump")  # Those that it takes.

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
    def agent(self) -> AgentView | None:
        return world.agents.get(self.own) if (world := self._game.snapshot) else None

    def target(self, reach: float) -> Point | None:
        """What it aims at. For a direction, that is `reach` metres along it."""
        if self._direction and (agent := self.agent):
            return offset(agent.at, degrees_between(_STILL, self._direction), reach)
        return self._point

    def look_ahead(self) -> float:
        """The metres by which the view is to reach further, the way that it aims."""
        return 0.0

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
        # One who sneaks over a sill would be heard on the far side, if a climb stood them up.
        if action in ("crouch", "run") or (action == "jump" and not way_over(agent)):
            self._crouches = action == "crouch" and not self._crouches
        if action not in ("crouch", "run"):
            self._waiting[action] = agent.world.frame + BUFFER
        self.drive()

    def release(self, action: str) -> None:
        self._held.discard(action)
        self.drive()

    def toggle(self, action: str) -> None:
        """For a button on the screen, which cannot be held while aiming."""
        (self.release if action in self._held else self.press)(action)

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
            if not isinstance(agent.world, World):
                if self._waiting:
                    self._tell("This is the past. Resume from here to play.")
                self._waiting = {}
            else:
                self._turn(agent)
                self._act(agent)
        finally:
            self._is_driving = False

    def _walk(self, agent: AgentView) -> None:
        if agent.world.outcome:
            self._push, self._held, self._waiting = _STILL, set(), {}
        push, before, self._steered = self._push, self._steered, self._push
        if push != before and (any(push) or before or agent.world.is_steered(self.own)):
            self._game.send(Steer(self.own, push))
        gait: Gait = "sprint" if "run" in self._held else "walk"
        if self._crouches:
            gait = "crouch"
        if gait != self._gait and isinstance(agent.world, World):
            self._gait = gait
            if gait != agent.gait:
                self._game.send(SetGait(self.own, gait))

    def _turn(self, agent: AgentView) -> None:
        """At most once a frame, and once more for a press: a mouse moves far more often."""
        target, frame = self.target(1), agent.world.frame
        degrees = None if target is None else float(round(degrees_between(agent.at, target)) % 360)
        is_due = frame != self._aimed_in or self._waiting
        if degrees != self._aimed and is_due and not agent.world.outcome:
            self._aimed, self._aimed_in = degrees, frame
            self._game.send(Aim(self.own, degrees))

    def _act(self, agent: AgentView) -> None:
        if not self._held and not self._waiting:
            return
        repeating = self._repeating(agent)
        for action in dict.fromkeys([*reversed(self._waiting), *repeating]):
            is_too_old = action not in repeating and agent.world.frame > self._waiting[action]
            if is_too_old or self._attempt(agent, action):
                self._waiting.pop(action, None)

    def _repeating(self, agent: AgentView) -> list[str]:
        """The held actions that go on for as long as they are held."""
        return []

    def _attempt(self, agent: AgentView, action: str) -> bool:
        """Returns whether the press has been dealt with. If not, it is tried again in the next frame."""
        return self._jump(agent) if action == "jump" else True

    def _jump(self, agent: AgentView) -> bool:
        body = agent.world.bodies.rows[agent.row]
        if agent.is_staggered or body["mantling"]:
            return False
        if agent.is_aloft and not (body["air_jumps"] or body["wall_jumps"]):
            return False
        if can_leap(agent.spec):
            self._game.send(Jump(self.own))
        return True


def degrees_between(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
