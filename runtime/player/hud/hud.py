"""Lays the HUD's parts out for a view of any size, draws them, and takes the clicks on them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.player.controls.buttons import HudButton
from runtime.player.controls.controller import Controller, Run, saving_row
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, CENTRE, DIM, TEXT, WARM
from runtime.player.drawing.zooming import in_pixels, resized, stamp, zoom_for, zoomed
from runtime.player.hud import bar, ending, help_sheet, minimap
from runtime.player.hud.part import HudLayout, HudPart, covers_someone
from runtime.plugins.discovery import classes_of
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.viewport import Viewport

_ROOMY = (860, 520)  # In a smaller view it shrinks to a row at the top and one at the bottom.
_LINGER = 80  # Frames. Less than a game runs on for after its outcome.


class Hud:
    """The heads-up display for one controller: buttons, a map, notices and help, with the features' parts.

    Clicks go by the layout that was last drawn, which is what the player saw.
    """

    def __init__(self, controller: Controller, leaving: str, leave: Callable[[], None]) -> None:
        self.controller, self._player = controller, controller.player
        self.parts: list[HudPart] = []
        self.parts += [kind(controller, self.parts) for kind in _part_types()]
        self._ways_on = (
            HudButton("Play again", "", "", "", self._player.play_again, is_on=True),
            HudButton(leaving, "", "", "", leave),
        )
        self._minimap = minimap.Minimap()
        self._ended_at: int | None = None
        self._notices: list[tuple[QRectF, str, str]] = []  # The panel, text and colour of each.
        self.layout, self.zoom = HudLayout(), 1.0

    def covers(self, pixel: QPointF) -> bool:
        own = self.layout
        boxes = [*own.solid, *(box for box, _ in own.buttons)]
        if self.controller.character is None:  # One who is controlled by hand can aim through the panels.
            boxes += own.boxes.values()
        # With a margin, so that a click between two buttons is not a click on the world.
        return own.is_over or any(box.adjusted(-4, -4, 4, 4).contains(pixel / self.zoom) for box in boxes)

    def scrolled_at(self, pixel: QPointF) -> HudPart | None:
        return next((part for part in self.parts if part.scrolls_at(self.layout, pixel / self.zoom)), None)

    def press(self, pixel: QPointF, shift: bool, is_double: bool) -> None:
        for box, button in self.layout.buttons:
            if box.contains(pixel / self.zoom):
                button.run()
        for part in self.parts:
            part.press(self.layout, pixel / self.zoom, shift, is_double)
        self.drag(pixel)

    def drag(self, pixel: QPointF) -> None:
        if self.controller.character is None and self.layout.box("map").contains(pixel / self.zoom):
            self._player.free_camera.centre_on(self._minimap.to_world(pixel / self.zoom))

    def closing(self) -> Run | None:
        """What closes the topmost panel that is open, if one is."""
        for part in reversed(self.parts):
            if part.is_open:
                return part.close
        return self._player.toggle_help if self._player.shows_help else None

    def corner_buttons(self) -> list[HudButton]:
        player, pause = self._player, self.controller.pause_button()
        if not player.game.playing:
            pause = replace(pause, title="Go on", icon="play", is_on=True)
        listing = HudButton(
            "Controls", "help", "help", "Show or hide them.", player.toggle_help, player.shows_help
        )
        return [*self._parts_buttons(), pause, listing]

    def help_rows(self) -> help_sheet.Rows:
        controller = self.controller
        rows = controller.help_rows()
        rows += [(self._key_of(button), button.title) for button in self._parts_buttons()]
        if self._player.open_menu:
            rows += [saving_row(controller.keys), (controller.pause_key, "Menu, and saving")]
        elif controller.character is not None:
            rows.append((controller.pause_key, "Pause"))
        return tuple(row for row in rows if row[0])

    def lay_out(self, view: Viewport) -> None:
        """Before each `paint`, so that the world's labels can keep off it."""
        world, camera = self._player.game.snapshot, self._player.viewer.camera
        if world is None:
            return
        self.zoom = zoom_for(camera.width, camera.height)
        camera = resized(camera, 1 / self.zoom)
        whole = QRectF(0, 0, camera.width, camera.height)
        if world.outcome and not self._lingers(world):
            self.layout = HudLayout(whole, is_over=True, buttons=ending.lay_out_ending(whole, self._ways_on))
            return
        self._ended_at, self.layout = None, self._lay_out(world, whole)
        self._notices = self._lay_out_notices(world)
        layout, paused = self.layout, [box] if (box := self._pause_box()) else []
        boxes = [*layout.boxes.values(), *paused, *(box for box, _ in layout.buttons)]
        boxes += [box for box, _, _ in self._notices]
        view.labels.keep_clear(in_pixels(boxes, self.zoom))
        for part in self.parts:
            part.add_labels(view, layout, self.zoom)

    def paint(self, painter: QPainter) -> None:
        world, camera, pixel = self._player.game.snapshot, self._player.viewer.camera, self._player.pointer
        if world is None:
            return
        pointer = None if pixel is None else pixel / self.zoom
        with zoomed(painter, self.zoom):
            if self.layout.is_over:
                self._paint_ending(painter, world, self.layout.view, pointer)
            else:
                self._paint(painter, world, resized(camera, 1 / self.zoom), pointer)

    def _paint(self, painter: QPainter, world: Snapshot, camera: Camera, pointer: QPointF | None) -> None:
        layout = self.layout
        if not self._player.game.playing:
            panels.draw_border(painter, layout.view, WARM, 0.8, layout.is_roomy)
        for part in self.parts:
            part.paint(painter, world, layout, camera)
        for box, button in layout.buttons:
            is_hovered = pointer is not None and box.contains(pointer)
            stamp(painter, box, bar.draw_button, button, self._key_of(button), is_hovered)
        if "map" in layout.boxes:
            self._minimap.paint(painter, world, self.parts, self._player.selection.units, camera)
        self._paint_notices(painter)
        if "help" in layout.boxes:
            box, key = layout.boxes["help"], self.controller.keys.label("help")
            is_faint = covers_someone(box, world, camera)
            stamp(painter, box, help_sheet.draw_help, self.help_rows(), key, is_faint)
        for part in self.parts:
            part.paint_over(painter, world, layout)
        if pointer is not None:
            self._paint_tips(painter, world, pointer)

    def _parts_buttons(self) -> list[HudButton]:
        world = self._player.game.snapshot
        return [button for part in self.parts for button in part.corner_buttons(world)] if world else []

    def _lingers(self, world: Snapshot) -> bool:
        """One who plays by hand sees how it ended, and their last clicks press nothing."""
        ends = (event.frame for event in world.recent if event.kind == "outcome")
        is_fresh = any(world.frame - frame < _LINGER for frame in ends)
        return is_fresh and self._player.game.playing and self.controller.character is not None

    def _key_of(self, button: HudButton) -> str:
        return (
            self.controller.pause_key
            if button.action == "pause"
            else self.controller.keys.label(button.action)
        )

    def _lay_out(self, world: Snapshot, view: QRectF) -> HudLayout:
        is_roomy = view.width() >= _ROOMY[0] and view.height() >= _ROOMY[1]
        margin, side = (12, 36) if is_roomy else (4, 27)
        room, corner = view.adjusted(margin, margin, -margin, -margin), self.corner_buttons()
        left = room.right() + 3 - len(corner) * (side + 3)
        layout = HudLayout(view, room, is_roomy, row_height=side, top=room.top(), right=left)
        for index, button in enumerate(corner):
            layout.buttons.append((QRectF(left + index * (side + 3), room.top(), side, side), button))
        if self._player.shows_help:
            layout.boxes["help"] = help_sheet.help_box(room.right(), room.top() + side + 6, self.help_rows())
        for part in self.parts:
            part.lay_out(world, layout)
        if is_roomy:
            self._minimap.place(world.grid, room.bottomRight() - QPointF(4, 4))
            layout.boxes["map"], inset = self._minimap.box, minimap.SIDE + 16
            is_centred = view.width() > 1100 or self.controller.character is not None
            room = room.adjusted(inset if is_centred else 0, 0, -inset, 0)
        layout.buttons += bar.lay_out_bar(self.controller.bar_buttons(), room, 62 if is_roomy else 32)
        return layout

    def _pause_box(self) -> QRectF | None:
        is_shown = self.layout.is_roomy and not self._player.game.playing
        return QRectF(self.layout.view.center().x() - 130, 16, 260, 48) if is_shown else None

    @property
    def _notice_pixels(self) -> int:
        return 13 if self.layout.is_roomy else 11

    def _lay_out_notices(self, world: Snapshot) -> list[tuple[QRectF, str, str]]:
        view, notices = self.layout.view, []
        bottom = view.bottom() - (86 if self.layout.is_roomy else 42)
        lines = [line for part in self.parts for line in part.news(world)]
        lines += [(text, BAD) for text in self._player.notices.showing]
        for text, colour in reversed(lines):
            size = panels.wrapped(text, self._notice_pixels, min(480, view.width() - 40))
            size.moveBottomLeft(QPointF(view.center().x() - size.width() / 2, bottom - 5))
            notices.append((size.adjusted(-10, -5, 10, 4), text, colour))
            bottom -= size.height() + 13
        return notices

    def _paint_notices(self, painter: QPainter) -> None:
        if box := self._pause_box():
            title, advice = self.controller.pause_words()
            panels.draw_panel(painter, box, WARM)
            panels.write(painter, box.adjusted(0, 6, 0, -22), title, 15, WARM, CENTRE, True)
            panels.write(painter, box.adjusted(0, 26, 0, -6), advice, 11, DIM, CENTRE)
        for box, text, colour in self._notices:
            panels.draw_panel(painter, box, colour)
            panels.write_wrapped(painter, box.adjusted(10, 5, -10, -4), text, self._notice_pixels)

    def _paint_tips(self, painter: QPainter, world: Snapshot, pointer: QPointF) -> None:
        for box, button in self.layout.buttons:
            if box.contains(pointer):
                title = f"{button.title} ({key})" if (key := self._key_of(button)) else button.title
                panels.draw_tip(painter, self.layout.view, box, [(title, TEXT), (button.tip, DIM)])
        is_on_hud = self.covers(pointer * self.zoom)
        for part in self.parts:
            part.paint_tip(painter, world, self.layout, pointer, is_on_hud)

    def _paint_ending(
        self, painter: QPainter, world: Snapshot, view: QRectF, pointer: QPointF | None
    ) -> None:
        if self._ended_at is None:
            self._ended_at = next((one.frame for one in world.recent if one.kind == "outcome"), world.frame)
        card = ending.ending_of(world, self._player.selection, self._ended_at)
        for part in self.parts:
            part.word_ending(world, card)
        ending.draw_ending(painter, view, card)
        for box, button in self.layout.buttons:
            ending.draw_ending_button(painter, box, button, pointer is not None and box.contains(pointer))


@cache
def _part_types() -> list[type[HudPart]]:
    kinds = classes_of("player.hud_parts", HudPart)
    extended = {base for kind in kinds for base in kind.__mro__[1:]}
    return sorted((kind for kind in kinds if kind not in extended), key=lambda kind: kind.order)
