"""A round's clock, with who is left in it, and the banners at its start and its end."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.match import scores as rounds
from runtime.features.match.game_fields import MatchState
from runtime.features.match.player.chart import draw_spot
from runtime.features.match.player.scoreboard import Fighter
from runtime.features.missions.player.objective import objective_text
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, CENTRE, DIM, LINE, RIGHT, TEXT, WARM, clock_of, write
from runtime.player.drawing.zooming import stamp
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.colours import tinted

CLOCK = (290, 52)
BANNER = (460, 84)
_RING = 46  # Pixels from a fighter to the ring that counts down round it.
_HURRY = 10  # Seconds.
_DECIDING = "If time runs out, whoever is nearest the middle wins."


class RoundBanner(NamedTuple):
    """The words and colour of the banner at a round's start or end."""

    title: str
    words: str
    colour: str


def round_of(world: Snapshot) -> str:
    if rounds.is_deciding(world):
        return "Decider"
    return f"Round {world.game_state.round} of {world.level.match.rounds if world.level.match else 1}"


def banner_of(world: Snapshot, fighters: tuple[Fighter, ...]) -> RoundBanner:
    game_state = world.game_state
    if MatchState.of(game_state).round_ended is None:
        if rounds.is_deciding(world):
            return RoundBanner("The leaders play a decider", _DECIDING, WARM)
        return RoundBanner(round_of(world), objective_text(world) if world.level.objective else "", WARM)
    for winner in fighters:
        if winner.team == MatchState.of(game_state).winners[-1]:
            is_on_time = sum(fighter.is_alive for fighter in fighters) > 1
            words = "Nearest the middle when time was up." if is_on_time else round_of(world)
            return RoundBanner(f"{winner.name} wins the round", words, winner.colour)
    why = "No one is left." if rounds.seconds_left(world) else "Time is up."
    return RoundBanner("The round is drawn", why, TEXT)


def banner_box(view: QRectF, top: float) -> QRectF:
    width = min(BANNER[0], view.width() - 16)
    return QRectF(view.center().x() - width / 2, top, width, BANNER[1])


def draw_banner(painter: QPainter, box: QRectF, banner: RoundBanner) -> None:
    stamp(painter, box, _draw_banner, banner)


def draw_countdown(painter: QPainter, at: QPointF, seconds: float, colour: str) -> None:
    """Round a fighter, so that each player finds their own."""
    ring = square_round(at, _RING)
    for tint, width, share in ((tinted(panels.BACK, 170), 7, 1.0), (QColor(colour), 4, seconds % 1 or 1)):
        painter.setPen(QPen(tint, width))
        painter.drawArc(ring, -90 * 16, round(360 * 16 * share))
    box = QRectF(at.x() - 21, ring.bottom() - 16, 42, 42)
    stamp(painter, box, _draw_count, math.ceil(seconds), colour)


def draw_hint(painter: QPainter, box: QRectF, key: str, does: str) -> None:
    panels.draw_panel(painter, box, alpha=215)
    write(painter, box.adjusted(12, 0, 0, 0), key, 12, WARM, bold=True)
    write(painter, box.adjusted(16 + panels.width_of(key, 12, True), 0, -4, 0), does, 12)


def _draw_count(painter: QPainter, box: QRectF, count: int, colour: str) -> None:
    panels.draw_panel(painter, box, colour, alpha=255)
    write(painter, box, str(count), 28, colour, CENTRE, True)


def draw_clock(painter: QPainter, box: QRectF, world: Snapshot, fighters: tuple[Fighter, ...]) -> None:
    left = tuple(fighter.colour if fighter.is_alive else LINE for fighter in fighters)
    stamp(painter, box, _draw_clock, round_of(world), math.ceil(rounds.seconds_left(world)), left)


def _draw_clock(painter: QPainter, box: QRectF, title: str, seconds: int, left: tuple[str, ...]) -> None:
    is_late, row = seconds <= _HURRY, QRectF(12, 4, box.width() - 24, 28)
    panels.draw_panel(painter, box, BAD if is_late else LINE)
    write(painter, row, title, 11, DIM)
    write(painter, row, clock_of(seconds * FRAMES_A_SECOND), 21, BAD if is_late else "white", CENTRE, True)
    write(painter, row, f"{len(left) - left.count(LINE)} left", 13, TEXT, RIGHT, True)
    for index, colour in enumerate(left):
        draw_spot(painter, QPointF(box.center().x() + 16 * (index - (len(left) - 1) / 2), 40), 12, colour)


def _draw_banner(painter: QPainter, box: QRectF, banner: RoundBanner) -> None:
    panels.draw_panel(painter, box, banner.colour)
    painter.fillRect(QRectF(box.center().x() - 32, 51, 64, 3), QColor(banner.colour))
    pixels = 28 if box.width() == BANNER[0] else 18
    write(painter, QRectF(8, 8, box.width() - 16, 40), banner.title, pixels, banner.colour, CENTRE, True)
    write(painter, QRectF(8, 57, box.width() - 16, 22), banner.words, 13, TEXT, CENTRE)
