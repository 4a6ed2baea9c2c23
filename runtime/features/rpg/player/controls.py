"""What each key and button does on an RPG's screen: to the panels, a visit, or the hero."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF

from behaviours.expressions.functions import offset
from runtime.features.rpg.character import Drop
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.player import pointing
from runtime.features.rpg.player.actions import HERO
from runtime.features.rpg.player.visits import Visits
from runtime.features.rpg.systems import Rpg
from runtime.player.controls.driver import degrees_between
from runtime.player.inputs.actions import DIRECTIONS
from runtime.player.inputs.bindings import device_of, direction_of
from runtime.player.inputs.pads import Pad, PadEvent

if TYPE_CHECKING:
    from runtime.features.rpg.player.screen import DungeonScreen

_STICK_REACH = 6.0  # Metres.


class DungeonControls:
    """The router of a `DungeonScreen`'s input, which also makes the game wait for open panels."""

    def __init__(self, screen: DungeonScreen, rpg: Rpg) -> None:
        self._screen, self._rpg, self._game = screen, rpg, screen.game
        self._hud, self._sheets, self._driver = screen.hud, screen.sheets, screen.driver
        self.visits = Visits(
            screen.game, rpg, screen.driver, screen.sheets, self._on_visit, screen.sounded.emit
        )
        self.held: dict[str, str] = {}  # Each input that is down, with its action.
        self.pointer: QPointF | None = None  # None while a pad plays.
        self.is_waiting = False
        self._pad: Pad | None = None

    def drive(self) -> None:
        """Call it whenever the world has advanced."""
        if not self._screen.is_covered and not self.is_waiting:
            self._aim()
            self._driver.drive()
            self.visits.follow()

    def take_pads(self, events: Sequence[PadEvent], pads: Sequence[Pad]) -> None:
        """Any pad plays. Losing the one in use pauses the game."""
        self.wait_for_panels()
        for event in events:
            if event.kind == "unplugged" and event.pad is self._pad and self._hud.device == "pad":
                self._screen.asked_to_pause.emit(
                    "The gamepad was unplugged. Plug it in again, or use the keys."
                )
            elif event.kind == "pressed":
                self._pad, self.pointer = event.pad, None
                self.press(event.input)
            elif event.kind == "released":
                self.release(event.input)
        if pad := next((pad for pad in pads if any(pad.left + pad.right)), None):
            self._pad, self.pointer, self._hud.device = pad, None, "pad"
        if self._pad and not self._screen.is_covered:
            self.visits.take_pads(pads)
            self._move()

    def press(self, name: str) -> None:
        if self._screen.is_covered or not name:
            return
        self._hud.device, action = device_of(name), self._screen.options.bindings.action(HERO.name, name)
        if self.visits.press(name) or self._visit(name, action):
            self.wait_for_panels()
            self._screen.update()
        elif (name == "Esc" or action == "pause") and (
            self._sheets.close_all() or "quest_log" in self._hud.open
        ):
            self._hud.open.discard("quest_log")
            self.wait_for_panels()
        elif name == "Esc":
            self.do("pause")
        elif action == "go" and self._sheets.close_all():
            self.wait_for_panels()
        elif action == "go" and self.pointer and (drop := self._drop_at(self.pointer)):
            self._driver.fetch(drop)
        elif action:
            self.held[name] = action
            self.do(action)

    def _visit(self, name: str, action: str | None) -> bool:
        """Returns whether the input has begun or ended a visit. Any other gives up the walk to one."""
        visits, pointer = self.visits, self.pointer
        visits.goal = None
        if self.is_waiting:
            return action == "talk" and self._sheets.close_all()
        if action == "talk" or (
            action == "attack" and device_of(name) == "pad" and not self._hud.key("talk")
        ):
            return visits.open_nearest(self._hud.device) or action == "talk"
        if action != "go" or pointer is None or "stand" in self.held.values() or self._drop_at(pointer):
            return False
        if own := visits.pointed_at(pointer, self._screen.camera.to_world(pointer)):
            visits.go_to(own, self._hud.device)
        return own is not None

    def _on_visit(self) -> None:
        self.held = {}
        self.wait_for_panels()

    def do(self, action: str) -> None:
        if self._screen.ask_window(action):
            return
        if action in self._sheets.panels:
            self._sheets.toggle(action)
            self._screen.sounded.emit("move")
            self.wait_for_panels()
        elif action in ("help", "quest_log", "combat_log"):
            self._sheets.close_all()
            self.wait_for_panels()
            self._hud.toggle(action)
        elif action in DIRECTIONS:
            self._move()
        elif not self.is_waiting:
            self._aim()
            self._driver.press(action)
        self._screen.update()

    def release(self, name: str) -> None:
        action = self.held.pop(name, None)
        if action in DIRECTIONS:
            self._move()
        elif action and action not in self.held.values():
            self._driver.release(action)

    def let_go(self) -> None:
        self.held = {}
        self._driver.let_go()

    def _move(self) -> None:
        keys = direction_of(self.held.values())
        push = keys if any(keys) or not self._pad else self._pad.left
        if any(push):
            self.visits.goal = None
        self._driver.move((0.0, 0.0) if self.visits.panel else push)

    def _aim(self) -> None:
        """With neither the pointer nor a stick, the driver finds a target."""
        hero, driver, pointer = self._rpg.hero, self._driver, self.pointer
        driver.point = driver.pointed = None
        if pointer is not None and ("go" in driver.held or not self._hud.part_at(pointer)):
            driver.point = self._screen.camera.to_world(pointer)
            driver.pointed = pointing.target_at(hero, driver.point) if hero else None
        elif hero and self._pad and any(self._pad.right):
            driver.point = offset(hero.at, degrees_between((0, 0), self._pad.right), _STICK_REACH)

    def wait_for_panels(self) -> None:
        if self.is_waiting != bool(self._sheets.opened):
            self.is_waiting = not self.is_waiting
            self._game.play(not self.is_waiting)

    def _drop_at(self, pixel: QPointF) -> Drop | None:
        """By the labels that were last drawn, which are what the player saw."""
        lying = RpgState.of(self._game.world.game_state).drops
        return next(
            (drop for box, drop in self._screen.drop_labels if box.contains(pixel) and drop in lying), None
        )
