"""The base of a part of the HUD. A feature defines its own in `player/hud_parts.py`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.player.controls.buttons import HudButton
from runtime.player.controls.controller import Controller
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.viewport import Viewport

COLUMN = 226  # The width of the panels down the left.
Line = tuple[str, str]  # A text and its colour.


@dataclass
class HudLayout:
    """Where each part of the HUD goes.

    It is in units, of which there are `Hud.zoom` pixels to each. A roomy view has a column of panels
    down its left side, and a small one has a row along its top.
    """

    view: QRectF = field(default_factory=QRectF)
    room: QRectF = field(default_factory=QRectF)  # The view, within its margins.
    is_roomy: bool = False
    is_over: bool = False
    row_height: int = 0  # Of the row along the top.
    top: float = 0.0  # Of what is still free in the column,
    right: float = 0.0  # and where what is free in the row ends.
    boxes: dict[str, QRectF] = field(default_factory=dict)  # The panels, by name.
    solid: list[QRectF] = field(default_factory=list)  # Those that a character cannot aim through.
    buttons: list[tuple[QRectF, HudButton]] = field(default_factory=list)

    def box(self, name: str) -> QRectF:
        """An invalid one for a panel that is not shown."""
        return self.boxes.get(name, QRectF())


@dataclass
class Ending:
    """What the card at the end of a game says."""

    title: str
    colour: str
    icon: str
    words: str
    facts: list[str]  # The time comes first.


class NamedAlarm(NamedTuple):
    """A level of alert that the designer named."""

    mood: int  # From 0 to 2.
    name: str
    colour: str | None  # None for its mood's.


class HudPart:
    """The base of what a feature adds to the HUD. A part takes the place of any part that it extends."""

    order = 50  # A lower one is laid out and drawn first.
    is_open = False  # If so, Escape calls `close`.

    def __init__(self, controller: Controller, parts: Sequence[HudPart]) -> None:
        """`parts` will hold all of the HUD's."""
        self.controller, self.player, self.parts = controller, controller.player, parts

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        """Called before each `paint`."""

    def add_labels(self, view: Viewport, layout: HudLayout, zoom: float) -> None:
        """Adds its text in the world to `view.labels`, which are kept off the layout's boxes already."""

    def paint(self, painter: QPainter, world: Snapshot, layout: HudLayout, camera: Camera) -> None:
        """Under the buttons, the notices and the list of controls."""

    def paint_over(self, painter: QPainter, world: Snapshot, layout: HudLayout) -> None:
        """Over them."""

    def paint_tip(
        self, painter: QPainter, world: Snapshot, layout: HudLayout, pointer: QPointF, is_on_hud: bool
    ) -> None:
        """Over everything."""

    def paint_on_map(self, painter: QPainter, world: Snapshot, camera: Camera) -> None:
        """On the minimap, under the player's own agents."""

    def news(self, world: Snapshot) -> list[Line]:
        """What has just happened, for the notices over the bar."""
        return []

    def corner_buttons(self, world: Snapshot) -> list[HudButton]:
        """Each also gives its action a meaning, and is in the list of controls."""
        return []

    def alarm_among(self, world: Snapshot, agents: Sequence[AgentView]) -> int:
        """How alarmed they are, from 0 to 2, for any part that shows that."""
        return 0

    def named_alarm(self, world: Snapshot, team: str | None) -> NamedAlarm | None:
        """The same and its name, if the designer named it; of a team, or else of those with no player."""
        return None

    def word_ending(self, world: Snapshot, ending: Ending) -> None:
        """Changes the card, or adds to it."""

    def press(self, layout: HudLayout, at: QPointF, shift: bool, is_double: bool) -> None:
        """The left button goes down somewhere on the HUD."""

    def scrolls_at(self, layout: HudLayout, at: QPointF) -> bool:
        return False

    def scroll(self, notches: int) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.is_open = False


def covers_someone(box: QRectF, world: Snapshot, camera: Camera) -> bool:
    """Whether a panel there would hide an agent."""
    margin = camera.scale / 2  # About a figure's radius.
    box = box.adjusted(-margin, -margin, margin, margin)
    reach = math.hypot(box.width(), box.height()) / 2 / camera.scale
    near = world.agents_near(camera.to_world(box.center()), reach)
    return any(box.contains(camera.to_screen(agent.at)) for agent in near)
