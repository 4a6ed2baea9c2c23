"""Lays the HUD's parts out for a view of any size, draws them, and takes the clicks on them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from runtime.features.combat.player import vitals
from runtime.features.combat.weapons import weapon_of
from runtime.features.match.game_fields import MatchState
from runtime.features.match.player.round_signs import banner_of, draw_banner
from runtime.features.match.player.scoreboard import fighters_of
from runtime.features.missions.player import objective, quests
from runtime.features.orders.player import portraits
from runtime.features.orders.player.aiming import Aiming
from runtime.features.orders.player.controller import Commander
from runtime.player.controls.buttons import (
    HudButton,
    ability_buttons,
    game_buttons,
    order_buttons,
    slot_buttons,
)
from runtime.player.controls.free_camera import FreeCamera
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, CENTRE, DIM, GOOD, TEXT, WARM
from runtime.player.drawing.zooming import resized, stamp, zoom_for, zoomed
from runtime.player.hud import bar, ending, help_sheet, minimap
from runtime.view.camera import Camera
from runtime.view.colours import tinted
from runtime.world.world import World

_ROOMY = (860, 520)  # In a smaller view it shrinks to a row at the top and one at the bottom.
_COLUMN, _CARD = 226, 60
_HURT_FRAMES = 24
_LINGER = 80  # Frames. Less than a game runs on for after its outcome.
_TONES = {"good": GOOD, "bad": BAD, "": DIM}


@dataclass
class HudLayout:
    """Where each part of the HUD goes.

    It is in units, of which there are `Hud.zoom` pixels to each.
    """

    view: QRectF = field(default_factory=QRectF)
    is_roomy: bool = False
    is_over: bool = False
    objective: QRectF = field(default_factory=QRectF)
    help: QRectF = field(default_factory=QRectF)
    map: QRectF = field(default_factory=QRectF)
    tracker: QRectF = field(default_factory=QRectF)
    quest_log: QRectF = field(default_factory=QRectF)
    vitals: QRectF = field(default_factory=QRectF)
    portraits: dict[str, QRectF] = field(default_factory=dict)
    buttons: list[tuple[QRectF, HudButton]] = field(default_factory=list)


class Hud:
    """The heads-up display for squad control and direct control.

    Clicks go by the layout that was last drawn, which is what the player saw.
    """

    def __init__(
        self,
        commander: Commander,
        free_camera: FreeCamera,
        leaving: str,
        leave: Callable[[], None],
        tap: Callable[[str], None],
    ) -> None:
        self._commander, self._squad, self._free_camera = commander, commander.squad, free_camera
        self._tap = tap  # Presses an action of the directly controlled character, and lets it go.
        self._ways_on = (
            HudButton("Play again", "", "", "", commander.play_again, is_on=True),
            HudButton(leaving, "", "", "", leave),
        )
        self._minimap = minimap.Minimap()
        self._ended_at: int | None = None
        self.layout, self.zoom = HudLayout(), 1.0

    def covers(self, pixel: QPointF) -> bool:
        own = self.layout
        boxes = [own.quest_log, *(box for box, _ in own.buttons)]
        if not own.vitals.isValid():  # One who fights by hand can aim through the panels.
            boxes += [own.objective, own.tracker, own.help, own.map, *own.portraits.values()]
        # With a margin, so that a click between two buttons is not an order to move.
        return own.is_over or any(
            box.isValid() and box.adjusted(-4, -4, 4, 4).contains(pixel / self.zoom) for box in boxes
        )

    def is_on_quest_log(self, pixel: QPointF) -> bool:
        return self.layout.quest_log.contains(pixel / self.zoom)

    def press(self, pixel: QPointF, shift: bool, is_double: bool) -> None:
        world = self._commander.game.world
        for box, button in self.layout.buttons:
            if box.contains(pixel / self.zoom):
                button.run()
        for own, box in self.layout.portraits.items():
            if box.contains(pixel / self.zoom) and world and own in world.agents:
                self._commander.pick(own, shift)
                if is_double and not shift:
                    self._free_camera.centre_on(world.agents[own].at)
        self.drag(pixel)

    def drag(self, pixel: QPointF) -> None:
        if self.layout.map.contains(pixel / self.zoom) and not self.layout.vitals.isValid():
            self._free_camera.centre_on(self._minimap.to_world(pixel / self.zoom))

    def paint(self, painter: QPainter, camera: Camera, pointer: QPointF | None, aim: Aiming | None) -> None:
        self.zoom = zoom = zoom_for(camera.width, camera.height)
        aim = aim if pointer is not None and not self.covers(pointer) else None
        with zoomed(painter, zoom):
            self._paint(painter, resized(camera, 1 / zoom), None if pointer is None else pointer / zoom, aim)

    def _paint(self, painter: QPainter, camera: Camera, pointer: QPointF | None, aim: Aiming | None) -> None:
        world, view = self._commander.game.world, QRectF(0, 0, camera.width, camera.height)
        if world is None:
            return
        if world.outcome and not self._lingers(world):
            self._paint_ending(painter, world, view, pointer)
            return
        self._ended_at, selected = None, [unit.id for unit in self._squad.selected]
        commander, progress, lines = (
            self._commander,
            objective.ObjectiveProgress.of(world),
            quests.lines_of(world),
        )
        self.layout = layout = self._lay_out(world, view, progress, lines)
        self._paint_border(painter, world, view)
        for unit in self._squad.selected[:1] if lines else ():
            if place := quests.next_place(world, unit.at):
                quests.draw_pointer(painter, unit.at, place, camera)
        draw = objective.draw_objective if layout.is_roomy else objective.draw_small_objective
        stamp(painter, layout.objective, draw, progress)
        items, log_key = quests.carried(world), commander.key("quest_log")
        if layout.tracker.isValid():
            stamp(painter, layout.tracker, quests.draw_tracker, quests.tracked(lines), items, log_key)
        if hero := commander.hero:
            stamp(painter, layout.vitals, vitals.draw_vitals, vitals.Vitals.of(hero, world.agents.get(hero)))
        for own, box in layout.portraits.items():
            portraits.draw_portrait(painter, box, own, world.agents.get(own), own in selected)
        for box, button in layout.buttons:
            is_hovered = pointer is not None and box.contains(pointer)
            stamp(painter, box, bar.draw_button, button, self._key_of(button), is_hovered)
        if layout.map.isValid():
            self._minimap.paint(painter, world, self._squad.units, camera)
        self._paint_notices(painter, world)
        if world.level.match and MatchState.of(world.game_state).round_ended is not None:
            banner = banner_of(world, fighters_of(world))
            draw_banner(painter, QPointF(view.center().x(), view.height() / 3), view.width(), banner)
        if layout.help.isValid():
            stamp(
                painter,
                layout.help,
                help_sheet.draw_help,
                help_sheet.help_rows(commander),
                commander.key("help"),
            )
        if layout.quest_log.isValid():
            page = quests.page_of(layout.quest_log, lines, commander.first_quest)
            commander.first_quest, commander.next_quest = page.start, page.stop % len(lines)
            stamp(painter, layout.quest_log, quests.draw_log, lines, page, items, log_key)
        if pointer is not None:
            self._paint_tip(painter, world, pointer, aim)

    def _lingers(self, world: World) -> bool:
        """One who fights by hand sees the last blow land, and its last clicks press nothing."""
        ends = (event.frame for event in world.recent if event.kind == "outcome")
        is_fresh = any(world.frame - frame < _LINGER for frame in ends)
        return is_fresh and self._commander.game.playing and self._commander.hero is not None

    def _key_of(self, button: HudButton) -> str:
        return self._commander.pause_key if button.action == "pause" else self._commander.key(button.action)

    def _lay_out(
        self,
        world: World,
        view: QRectF,
        progress: objective.ObjectiveProgress,
        lines: tuple[quests.QuestLine, ...],
    ) -> HudLayout:
        commander, hero = self._commander, self._commander.hero
        roster, agent = [] if hero else list(self._squad.roster), world.agents.get(hero or "")
        is_roomy = view.width() >= _ROOMY[0] and view.height() >= _ROOMY[1]
        layout, (margin, small) = HudLayout(view, is_roomy), (12, 36) if is_roomy else (4, 27)
        room, corner = view.adjusted(margin, margin, -margin, -margin), game_buttons(commander)
        for index, button in enumerate(corner):
            left = room.right() + 3 - (len(corner) - index) * (small + 3)
            layout.buttons.append((QRectF(left, room.top(), small, small), button))
        if commander.shows_help:
            layout.help = help_sheet.help_box(
                room.right(), room.top() + small + 6, help_sheet.help_rows(commander)
            )
        if commander.shows_quests and lines:
            below = progress.height(_COLUMN) + 8 if is_roomy else small + 4
            layout.quest_log = quests.log_box(room.adjusted(0, below, 0, -94 * is_roomy), lines)
        if is_roomy:
            layout.objective = QRectF(margin, margin, _COLUMN, progress.height(_COLUMN))
            top = layout.objective.bottom() + 8
            if not commander.shows_quests and (open_lines := quests.tracked(lines)):
                layout.tracker = QRectF(
                    margin, top, _COLUMN, quests.tracker_height(open_lines, quests.carried(world))
                )
                top = layout.tracker.bottom() + 8
            height = _CARD if top + len(roster) * (_CARD + 5) < room.bottom() - 70 else small - 9
            for index, own in enumerate(roster[: int((room.bottom() - 70 - top) // (height + 5))]):
                layout.portraits[own] = QRectF(margin, top + index * (height + 5), _COLUMN, height)
            if hero:
                height = 62 + 24 * bool(agent and weapon_of(agent))
                layout.vitals = QRectF(margin, room.bottom() - height, _COLUMN, height)
            self._minimap.place(world.grid, room.bottomRight() - QPointF(4, 4))
            layout.map = self._minimap.box
            room.adjust((minimap.SIDE + 16) * (view.width() > 1100 or bool(hero)), 0, -minimap.SIDE - 16, 0)
        else:
            layout.objective = QRectF(layout.buttons[0][0].left() - 77, margin, 74, small)
            span = layout.objective.left() - margin
            shown = roster[: max(0, int(span // 44))]
            for index, own in enumerate(shown):
                width = min(120, span / len(shown))
                layout.portraits[own] = QRectF(margin + index * width, margin, width - 3, small)
            if hero:
                layout.vitals = QRectF(margin, margin, max(20, min(150, span - 3)), small)
        groups = (
            [slot_buttons(agent, self._tap)]
            if agent
            else [ability_buttons(commander), order_buttons(commander)]
        )
        layout.buttons += bar.lay_out_bar(groups, room, 62 if is_roomy else 32)
        return layout

    def _paint_border(self, painter: QPainter, world: World, view: QRectF) -> None:
        """Amber in a pause, and a red flash when a unit is hurt."""
        wounds = (event for event in world.recent if event.kind == "wound" and event.detail[1] > 0)
        last = max((event.frame for event in wounds if event.subject in self._squad.roster), default=None)
        strength = 0 if last is None else 1 - (world.frame - last) / _HURT_FRAMES
        colour, strength = (BAD, strength) if self._commander.game.playing else (WARM, 0.8)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        bands = (7 if self.layout.is_roomy else 2) * (strength > 0)
        for band in range(bands):
            inset, alpha = 1 + 2 * band, 190 * strength * (1 - band / bands) ** 2
            painter.setPen(QPen(tinted(colour, alpha), 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(view.adjusted(inset, inset, -inset, -inset))
        painter.restore()

    def _paint_notices(self, painter: QPainter, world: World) -> None:
        layout = self.layout
        view, pixels = layout.view, 13 if layout.is_roomy else 11
        if layout.is_roomy and not self._commander.game.playing:
            box = QRectF(view.center().x() - 130, 16, 260, 48)
            panels.draw_panel(painter, box, WARM)
            title, advice = "PAUSED", f"Press {self._commander.pause_key} to go on"
            if self._commander.hero is None:
                key = self._commander.key("tactical_pause")
                advice = f"Press {key} to go on"
                if self._squad.roster:
                    title, advice = "TACTICAL PAUSE", f"Give orders, then press {key}"
            panels.write(painter, box.adjusted(0, 6, 0, -22), title, 15, WARM, CENTRE, True)
            panels.write(painter, box.adjusted(0, 26, 0, -6), advice, 11, DIM, CENTRE)
        bottom = view.bottom() - (86 if layout.is_roomy else 42)
        doors = {event.subject: event.detail for event in world.recent if event.kind == "door"}
        news = [
            (f"The {door} {'opens' if opens else 'shuts'}", GOOD if opens else WARM)
            for door, opens in doors.items()
        ]
        for text, colour in reversed(
            [
                *news[-2:],
                *quests.news_of(world)[-3:],
                *((text, BAD) for text in self._commander.notices.showing),
            ]
        ):
            size = panels.wrapped(text, pixels, min(480, view.width() - 40))
            size.moveBottomLeft(QPointF(view.center().x() - size.width() / 2, bottom - 5))
            panels.draw_panel(painter, size.adjusted(-10, -5, 10, 4), colour)
            panels.write_wrapped(painter, size, text, pixels)
            bottom -= size.height() + 13

    def _paint_tip(self, painter: QPainter, world: World, pointer: QPointF, aim: Aiming | None) -> None:
        layout = self.layout
        for box, button in layout.buttons:
            if box.contains(pointer):
                title = button.title + f" ({self._key_of(button)})" * bool(self._key_of(button))
                panels.draw_tip(painter, layout.view, box, [(title, TEXT), (button.tip, DIM)])
        for own, box in layout.portraits.items():
            if box.contains(pointer):
                lines = portraits.portrait_tip(world, own, self._squad.roster[own])
                beside = QRectF(box.right() + 150, box.bottom() + 30, 0, 0) if layout.is_roomy else box
                panels.draw_tip(painter, layout.view, beside, lines)
        if not layout.is_roomy and layout.objective.contains(pointer):
            lines = [("Objective", TEXT), (objective.objective_text(world), DIM)]
            panels.draw_tip(painter, layout.view, layout.objective, lines)
        if aim:
            lines = [(text, _TONES[tone] if index else TEXT) for index, (text, tone) in enumerate(aim.lines)]
            panels.draw_tip(painter, layout.view, QRectF(pointer.x(), pointer.y() - 46, 0, 92), lines)

    def _paint_ending(self, painter: QPainter, world: World, view: QRectF, pointer: QPointF | None) -> None:
        if self._ended_at is None:
            self._ended_at = next((one.frame for one in world.recent if one.kind == "outcome"), world.frame)
        self.layout = HudLayout(view, is_over=True, buttons=ending.lay_out_ending(view, self._ways_on))
        ending.draw_ending(painter, view, world, self._squad, self._ended_at)
        for box, button in self.layout.buttons:
            ending.draw_ending_button(painter, box, button, pointer is not None and box.contains(pointer))
