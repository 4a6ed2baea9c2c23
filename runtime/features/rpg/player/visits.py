"""Walking up to the townsfolk and the stash, opening their panels, and the input to those."""

import math
from collections.abc import Callable, Iterable, Sequence
from time import monotonic
from typing import cast

from PySide6.QtCore import QPointF

from behaviours.keys.types import Point
from runtime.features.rpg import townsfolk
from runtime.features.rpg.player.driver import HeroDriver
from runtime.features.rpg.player.sheets.conversation import Conversation
from runtime.features.rpg.player.sheets.sheets import Sheets
from runtime.features.rpg.player.sheets.stash_panel import StashPanel
from runtime.features.rpg.player.sheets.town_panel import TownPanel
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.town_commands import TalkTo
from runtime.features.rpg.view.town import Nameplate
from runtime.player.drawing.panels import WARM
from runtime.player.drawing.prompts import draw_prompt
from runtime.player.inputs.bindings import Device, device_of
from runtime.player.inputs.pads import Pad
from runtime.player.menus.menu import FIRST_REPEAT, MOVES, REPEAT, way_of
from runtime.player.running.game import Game
from runtime.snapshots.entities import EntityView
from runtime.view.labels import Placed
from runtime.view.viewport import Viewport

_MOVES = {name: move for name, move in MOVES.items() if not name.startswith(("mouse:", "pad:start"))} | {
    "E": "other",
    "pad:x": "other",
    "PgUp": "page up",
    "PgDown": "page down",
    "pad:leftshoulder": "page up",
    "pad:rightshoulder": "page down",
}
_REPEATED = ("up", "down", "page up", "page down")
_CLOSE = 1.9  # Metres to which a walk goes on, if it can.


class Visits:
    """The hero's dealings with what a town has, as a player works them."""

    def __init__(
        self,
        game: Game,
        rpg: Rpg,
        driver: HeroDriver,
        sheets: Sheets,
        on_open: Callable[[], None],
        sound: Callable[[str], None],
    ) -> None:
        self._game, self._rpg, self._driver, self._sheets, self._on_open = game, rpg, driver, sheets, on_open
        self.goal: str | None = None  # Whom or what the hero is walking to.
        self.placed: Iterable[Placed] = ()  # The labels that were last drawn.
        self._device: Device = "keys"
        self._pushed, self._repeats = "", math.inf
        self._ids = [one.id for one in (*townsfolk.townsfolk(rpg.world), *townsfolk.stashes(rpg.world))]
        for panel in sheets.panels.values():
            if isinstance(panel, TownPanel):
                panel.sounded.connect(sound)
        self.stash = cast(StashPanel, sheets.panels["stash"])
        cast(Conversation, sheets.panels["conversation"]).asked_to_trade.connect(self._trade)

    @property
    def panel(self) -> TownPanel | None:
        opened = (self._sheets.panels[name] for name in self._sheets.opened)
        return next((panel for panel in opened if isinstance(panel, TownPanel)), None)

    def nearest(self) -> EntityView | None:
        """Of those within reach."""
        hero = self._rpg.hero
        near = [one for one in self._present() if hero and self._can_deal_with(one)]
        return min(near, key=lambda one: math.dist(one.at, hero.at)) if hero and near else None

    def pointed_at(self, pixel: QPointF, point: Point) -> str | None:
        """By its name, or by its figure, which stands up from its place."""
        for one in self.placed:
            if isinstance(one.label.about, Nameplate) and one.box.contains(pixel):
                return one.label.about.id if self._rpg.town else None
        gaps = {
            one.id: math.hypot(1.4 * (one.at[0] - point[0]), one.at[1] - 0.35 - point[1])
            for one in self._present()
        }
        return min((own for own, gap in gaps.items() if gap < 0.95), key=gaps.__getitem__, default=None)

    def go_to(self, own: str, device: Device) -> None:
        self.goal, self._device = own, device
        self.follow()

    def open_nearest(self, device: Device) -> bool:
        if subject := self.nearest():
            self._device = device
            self._open(subject)
        return subject is not None

    def follow(self) -> None:
        """Call it whenever the world has advanced."""
        hero, own = self._rpg.hero, self.goal
        if hero is None or (subject := self._rpg.world.entities.get(own or "")) is None:
            self.goal = None
        elif self._can_deal_with(subject) and (math.dist(hero.at, subject.at) <= _CLOSE or not hero.path):
            self._open(subject)
        else:
            self.goal = None  # A game advances after each command.
            self._driver.approach(subject.at)
            self.goal = own

    def press(self, name: str, is_repeat: bool = False) -> bool:
        """Returns whether an open panel has taken the input."""
        if (panel := self.panel) is None or (move := _MOVES.get(name)) is None:
            return False
        if not is_repeat or move in _REPEATED:
            panel.device = self._device = device_of(name)
            if name.startswith("pad:dp"):
                self._pushed, self._repeats = move, monotonic() + FIRST_REPEAT
            panel.take(move)
        return True

    def take_pads(self, pads: Sequence[Pad]) -> None:
        """A stick moves the cursor too, and what is held repeats. One that was held as it opened does not."""
        way, panel = next(filter(None, map(way_of, pads)), ""), self.panel
        is_new, self._pushed = way != self._pushed, way
        if panel is None:
            self._repeats = math.inf
        elif way and (is_new or (way in _REPEATED and monotonic() > self._repeats)):
            self._repeats, panel.device = monotonic() + (FIRST_REPEAT if is_new else REPEAT), "pad"
            panel.take(way)

    def draw_prompt(self, view: Viewport, key: str, zoom: float) -> None:
        if key and (subject := self.nearest()):
            person = self._rpg.world.agents.get(subject.id)
            words = f"{key} · {f'Talk to {townsfolk.name_of_person(person)}' if person else 'Open the stash'}"
            draw_prompt(view, subject, words, zoom, WARM, side="below")

    def _present(self) -> list[EntityView]:
        entities = self._rpg.world.entities
        return [entities[own] for own in self._ids if own in entities] if self._rpg.town else []

    def _can_deal_with(self, subject: EntityView) -> bool:
        hero = self._rpg.hero
        return (
            hero is not None
            and townsfolk.is_within_reach(hero, subject)
            and hero.surroundings.sight_is_clear(hero.at, subject.at)
        )

    def _open(self, subject: EntityView) -> None:
        hero, self.goal = self._rpg.hero, None
        assert hero
        self._driver.halt()
        if is_person := subject.id in self._rpg.world.agents:
            self._game.send(TalkTo(hero.id, subject.id))
        self._show("conversation" if is_person else "stash", subject.id)

    def _trade(self) -> None:
        assert self.panel
        self._device = self.panel.device
        self._show("trade", self.panel.subject)

    def _show(self, name: str, subject: str) -> None:
        panel = cast(TownPanel, self._sheets.panels[name])
        panel.device = self._device
        panel.begin(subject)
        world = self._rpg.world  # The view stops at the town's edges, so this side is the one with more room.
        self._sheets.show_at(name, float(world.entities[subject].at[0] < world.grid.columns / 2))
        panel.point_at_cursor()
        self._on_open()
