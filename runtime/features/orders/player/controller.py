"""What the player is in the middle of, and what a click in the world therefore means."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from behaviours.keys.types import Point
from runtime.features.orders.archetype_fields import Unit
from runtime.features.orders.player.aiming import Aiming, agents_at, aim_at
from runtime.features.orders.player.squad import ATTACK, Squad
from runtime.player.controls.notices import Notices
from runtime.player.inputs.bindings import Bindings, Device, Scheme, label_of
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.player.running.game import Playable


class Commander:
    """The state of a player's controls: the squad, the ability being aimed, and any open help or quest log.

    A `slack` is how many metres from a body still count as on it.
    """

    def __init__(self, game: Playable, bindings: Bindings) -> None:
        self.game, self.bindings = game, bindings
        self.device: Device = "keys"  # The one last used, whose inputs the screen names.
        self.pause: Callable[[], object] = self.toggle_pause  # A window with a pause menu puts that here.
        self.notices = Notices()
        self.squad = Squad(game, self.notices)
        self.aiming: str | None = None  # An ability's name, or `ATTACK`.
        self.shows_help = self.shows_quests = False
        self.help_until = math.inf  # The frame at which the list of controls puts itself away.
        self.first_quest = 0  # At the top of the log.
        self.next_quest = 0  # The first that did not fit under it, or 0. The HUD sets this.

    @property
    def hero(self) -> str | None:
        """The id of whom the player controls directly, alive or fallen: a unit that takes no orders."""
        roster = self.squad.roster
        own = next((unit.id for unit in self.squad.selected), next(iter(roster), None))
        return None if own is None or Unit.of(roster[own].archetype).orders else own

    @property
    def scheme(self) -> Scheme:
        return "squad" if self.hero is None else "direct"

    @property
    def has_menu(self) -> bool:
        return self.pause != self.toggle_pause

    @property
    def pause_key(self) -> str:
        """Not Escape if there is another, since in the studio that leaves the game."""
        inputs = self.bindings.inputs(self.scheme, "pause", self.device)
        return label_of(inputs[-1]) if inputs else ""

    def key(self, action: str) -> str:
        return self.bindings.label(self.scheme, action, self.device)

    def reset(self) -> None:
        self.aiming, self.shows_quests = None, False
        self.notices.clear()
        self.squad.select(())

    def catch_up(self) -> None:
        """Call it when the world has changed."""
        if world := self.game.world:
            self.notices.catch_up(world)
            self.shows_help &= world.frame < self.help_until
        if self.aiming is not None and not self.squad.users(self.aiming):
            self.aiming = None

    def toggle_pause(self) -> None:
        self.game.play(not self.game.playing)

    def toggle_help(self) -> None:
        self.shows_help, self.help_until = not self.shows_help, math.inf

    def toggle_quests(self) -> None:
        """A long log turns its pages before it closes."""
        self.first_quest, self.next_quest = self.next_quest * self.shows_quests, 0
        self.shows_quests = bool(self.first_quest) or not self.shows_quests

    def scroll_quests(self, step: int) -> None:
        if step < 0 or self.next_quest:
            self.first_quest = max(0, self.first_quest + step)

    def play_again(self) -> None:
        self.game.restart()
        self.game.play()

    def begin_aim(self, name: str) -> None:
        """Asking again puts it away; or uses it, if it needs no target."""
        if reason := self.squad.why_not(name):
            self.notices.tell(reason)
        elif self.aiming != name:
            self.aiming = name
        elif (aim := self.aim(self.squad.selected[0].at, 0)) and aim.ability.aim == "self":
            self._carry_out(aim)
        else:
            self.aiming = None

    def aim(self, point: Point, slack: float) -> Aiming | None:
        return None if self.aiming is None else aim_at(self.squad, self.aiming, point, slack)

    def agent_at(self, point: Point, slack: float) -> Agent | None:
        world = self.game.world
        return next(iter(agents_at(world, point, slack)), None) if world else None

    def click(self, point: Point, slack: float, shift: bool) -> Agent | None:
        """Uses what is being aimed, selects or moves. Returns any other agent that was clicked."""
        agent = self.agent_at(point, slack)
        if aim := self.aim(point, slack):
            self._carry_out(aim)
        elif agent is None:
            self.squad.move(point, shift)
        elif agent.id in self.squad.roster:
            self.pick(agent.id, shift)
        else:
            return agent
        return None

    def right_click(self, point: Point, slack: float, shift: bool) -> None:
        """Cancels the aim, attacks or moves."""
        agent, selected = self.agent_at(point, slack), self.squad.selected
        if self.aiming is not None:
            self.aiming = None
        elif agent and selected and selected[0].is_hostile_to(agent.id) and self.squad.having(ATTACK):
            self.squad.attack(agent)
        else:
            self.squad.move(point, shift)

    def pick(self, own: str, shift: bool) -> None:
        if shift:
            self.squad.toggle(own)
        else:
            self.squad.select([own])

    def _carry_out(self, aim: Aiming) -> None:
        if aim.lacks_target:
            self.notices.tell("Click on a target, or right-click to cancel")
            return
        name, self.aiming = self.aiming, None
        if name == ATTACK and aim.target:
            self.squad.attack(aim.target)
        else:
            self.squad.use(aim.unit, aim.name, aim.at, aim.target)
