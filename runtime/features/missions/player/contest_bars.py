"""The bars that say how a zone's capture or defence stands."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from behaviours.assets.ids import label_of
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from levels.missions import Mission
from runtime.features.missions.contests import attackers_left, contest_of, shares_of
from runtime.features.missions.view.contests import ICONS, holder_colour, open_contests
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, LINE, RIGHT, TEXT, clock_of, write
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import DARK
from runtime.view.lettering import draw_icon

HEIGHT = 62
_WORDS = {
    "capture": {
        "nobody": "Stand in the zone to take it",
        "players": "Capturing",
        "enemies": "The enemy holds it",
        "contested": "Contested: clear the zone",
    },
    "defend": {
        "nobody": "Keep them out",
        "players": "Holding",
        "enemies": "They are in it",
        "contested": "Contested",
    },
}


class ContestBar(NamedTuple):
    """What the bar of one mission shows."""

    title: str
    icon: str
    figure: str
    words: str
    aside: str
    colour: str
    held: float
    lost: float


def under_way(world: Snapshot) -> list[Mission]:
    """A capture needs no bar until a player has come to its zone."""
    contests = ((one, contest_of(world, one.id)) for one in open_contests(world))
    return [one for one, contest in contests if contest.is_at_stake or contest.holder == "contested"]


def bar_of(world: Snapshot, mission: Mission) -> ContestBar:
    contest = contest_of(world, mission.id)
    (held, lost), words, aside = shares_of(contest, mission), _WORDS[mission.kind][contest.holder], ""
    if contest.holder == "enemies" and contest.lost:
        left = math.ceil((frames(mission.lose_after) - contest.lost) / FRAMES_A_SECOND)
        words = f"Lost in {left} s!"
    elif contest.holder == "enemies" and mission.kind == "capture" and contest.held:
        words = "The enemy is taking it back"
    figure = f"{math.floor(100 * held)}%"
    if mission.kind == "defend":
        to_go = frames(mission.seconds) - contest.held
        figure = clock_of(to_go + FRAMES_A_SECOND - 1) if to_go > 0 else ""
        aside = f"Attackers: {attackers_left(world, mission)}" if mission.team else ""
    title, colour = mission.title or label_of(mission.id), holder_colour(contest.holder, DARK)
    return ContestBar(
        title, ICONS[mission.kind], figure, words, aside, colour, round(held, 2), round(lost, 2)
    )


def draw_bar(painter: QPainter, box: QRectF, bar: ContestBar) -> None:
    """The players' share grows from the left, and the enemy's from the right."""
    panels.draw_panel(painter, box, LINE if bar.colour == TEXT else bar.colour)
    row = QRectF(11, 6, box.width() - 22, 19)
    draw_icon(painter, QPointF(row.left() + 7, row.center().y()), 16, bar.icon, bar.colour)
    write(painter, row.adjusted(21, 0, -46, 0), bar.title, 13, TEXT, bold=True)
    write(painter, row, bar.figure, 13, TEXT, RIGHT, True)
    track = QRectF(row.left(), 28, row.width(), 8)
    painter.fillRect(track, QColor(LINE))
    painter.fillRect(track.adjusted(0, 0, (bar.held - 1) * track.width(), 0), QColor(DARK.player))
    painter.fillRect(track.adjusted((1 - bar.lost) * track.width(), 0, 0, 0), QColor(BAD))
    row.moveTop(39)
    write(
        painter, row.adjusted(0, 0, -panels.width_of(bar.aside, 11), 0), bar.words, 11, bar.colour, bold=True
    )
    write(painter, row, bar.aside, 11, DIM, RIGHT)
