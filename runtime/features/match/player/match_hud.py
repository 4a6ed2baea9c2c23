"""Lays out what the panes of a match share, and names the fighters in them."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from runtime.features.combat.player.kill_line import draw_kills, kill_boxes, kills_of
from runtime.features.match.game_fields import MatchState
from runtime.features.match.player import round_signs, scoreboard
from runtime.features.match.player.chart import MatchMap, spot_of
from runtime.features.match.player.scoreboard import Fighter, draw_scoreboard, scoreboard_box
from runtime.player.drawing.panels import BACK
from runtime.snapshots.snapshot import Snapshot
from runtime.view.badges import BAR_ROOM
from runtime.view.characters import lift_of
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.level_art import shown_art
from runtime.view.viewport import Viewport

_MARGIN = 12
_SCORES_DELAY = 45  # Frames in which the last kill is seen, before the scores cover it.
_ROOMY = 760  # Pixels wide, from which the kill line has room beside the clock.


class MatchHud:
    """The HUD that all panes of a match share: the clock, kill feed, banners and scoreboard."""

    def __init__(self) -> None:
        self._chart = MatchMap()

    def paint(
        self, painter: QPainter, view: QRectF, world: Snapshot, fighters: tuple[Fighter, ...], announces: bool
    ) -> None:
        """`announces` is whether a round that is under way has a banner. One that has ended always does."""
        round_signs.draw_clock(painter, _clock_in(view), world, fighters)
        draw_kills(painter, _kills_corner(view), kills_of(world))
        banner, scores = _banner_and_scores(view, world, len(fighters), announces)
        if scores:
            draw_scoreboard(painter, scores, fighters)
        if banner:
            round_signs.draw_banner(painter, banner, round_signs.banner_of(world, fighters))

    def areas(self, view: QRectF, world: Snapshot, fighters: int, announces: bool) -> list[QRectF]:
        """What `paint` covers."""
        passing = filter(None, _banner_and_scores(view, world, fighters, announces))
        return [_clock_in(view), *kill_boxes(_kills_corner(view), kills_of(world)), *passing]

    def paint_overview(
        self, painter: QPainter, box: QRectF, world: Snapshot, fighters: tuple[Fighter, ...], is_bare: bool
    ) -> None:
        """The map and the scores, for a pane that no one has."""
        painter.fillRect(box, QColor(BACK))
        if is_bare:
            return
        room = box.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        side = min(room.height(), room.width() - scoreboard.WIDTH - _MARGIN)
        if side > 100:
            spots = map(spot_of, world.agents.values())
            weapons = [one.at for one in world.entities.values() if one.kind == "pickup"]
            square = QRectF(room.left(), room.center().y() - side / 2, side, side)
            self._chart.terrain.ration(1)
            self._chart.paint(
                painter, square, world.grid, shown_art(world.project, world.level), spots, weapons
            )
            room.setLeft(square.right() + _MARGIN)
        draw_scoreboard(painter, scoreboard_box(room, len(fighters)), fighters)

    def paint_result(self, painter: QPainter, view: QRectF, fighters: tuple[Fighter, ...]) -> None:
        """Beside the menu at a match's end."""
        painter.fillRect(view, tinted(BACK, 120))
        room = view.adjusted(
            max(view.width() / 2, min(540, 0.85 * view.width())), _MARGIN, -_MARGIN, -_MARGIN
        )
        if room.width() > 160:
            draw_scoreboard(painter, scoreboard_box(room, len(fighters)), fighters)


def add_names(view: Viewport, fighters: tuple[Fighter, ...], zoom: float) -> None:
    camera, by_team = view.camera, {fighter.team: fighter for fighter in fighters}
    for agent in view.world.agents.values():
        if camera.visible.contains(*(place := agent.at)) and (fighter := by_team.get(agent.team or "")):
            at = camera.to_screen((place[0], place[1] - lift_of(agent)))
            gap, pixels = 2 * agent.radius * camera.scale + BAR_ROOM, 12 if fighter.is_player else 10
            priority = Priority.NOTE if fighter.is_player else Priority.NAME
            view.labels.caption(
                at, fighter.name, fighter.colour, priority, "above", gap, round(pixels * zoom)
            )


def _clock_in(view: QRectF) -> QRectF:
    return QRectF(view.center().x() - round_signs.CLOCK[0] / 2, 8, *round_signs.CLOCK)


def _kills_corner(view: QRectF) -> QPointF:
    return QPointF(view.right() - _MARGIN, _MARGIN if view.width() >= _ROOMY else round_signs.CLOCK[1] + 16)


def _banner_and_scores(
    view: QRectF, world: Snapshot, fighters: int, announces: bool
) -> tuple[QRectF | None, QRectF | None]:
    """Their boxes, while they are shown."""
    ended, below = MatchState.of(world.game_state).round_ended, round_signs.CLOCK[1] + 16
    if ended is None:
        return round_signs.banner_box(view, below) if announces else None, None
    room = round_signs.BANNER[1] + 8
    scores = scoreboard_box(view.adjusted(0, below + room, 0, -_MARGIN), fighters)
    banner = round_signs.banner_box(view, scores.top() - room)
    return banner, scores if world.frame - ended > _SCORES_DELAY else None
