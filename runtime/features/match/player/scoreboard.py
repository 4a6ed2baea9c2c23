"""How each fighter of a match stands, and who has won it."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from behaviours.assets.wording import counted
from runtime.features.match import scores as rounds
from runtime.features.match.game_fields import MatchState
from runtime.features.match.player.chart import draw_spot
from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, RIGHT, TEXT, WARM, write
from runtime.player.drawing.zooming import stamp
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon

WIDTH = 300
_HEAD, _PITCH = 44, 30


class Fighter(NamedTuple):
    """One row of a match's scoreboard."""

    team: str
    colour: str
    wins: int
    is_player: bool
    is_alive: bool

    @property
    def name(self) -> str:
        return self.team.capitalize()


class MatchResult(NamedTuple):
    """The announcement of who has won a match."""

    title: str
    words: str
    colour: str
    is_a_player: bool = False


def fighters_of(world: Snapshot) -> tuple[Fighter, ...]:
    """The players first, by their seats."""
    kinds = {spec.archetype.team: spec.archetype for spec in world.loaded.specs.values()}
    alive = {agent.team for agent in world.agents.values()}
    return tuple(
        Fighter(team, kinds[team].colour or TEXT, wins, kinds[team].player, team in alive)
        for team, wins in rounds.scores(world).items()
    )


def verdict_of(world: Snapshot) -> MatchResult:
    """Of a match that has ended."""
    fighters, played = fighters_of(world), len(MatchState.of(world.game_state).winners)
    most = max(fighter.wins for fighter in fighters)
    for winner in fighters:
        if world.outcome == f"won by {winner.team}":
            words = f"With {most} of {counted(played, 'round')}."
            return MatchResult(f"{winner.name} wins", words, winner.colour, winner.is_player)
    leaders = sum(fighter.wins == most for fighter in fighters)
    tied = f"{leaders} fighters won {counted(most, 'round')} each."
    return MatchResult("A draw", tied if most else "No one won a round.", WARM)


def scoreboard_box(room: QRectF, count: int) -> QRectF:
    """In the middle of the room."""
    box = QRectF(0, 0, min(WIDTH, room.width()), min(_HEAD + _PITCH * count, room.height()))
    box.moveCenter(room.center())
    return box


def draw_scoreboard(painter: QPainter, box: QRectF, fighters: tuple[Fighter, ...]) -> None:
    stamp(painter, box, _draw, tuple(sorted(fighters, key=lambda fighter: -fighter.wins)))


def _draw(painter: QPainter, box: QRectF, fighters: tuple[Fighter, ...]) -> None:
    panels.draw_panel(painter, box)
    head, pitch = QRectF(16, 10, box.width() - 32, 20), (box.height() - _HEAD) / len(fighters)
    write(painter, head, "SCORES", 11, WARM, bold=True)
    write(painter, head, "ROUNDS WON", 10, DIM, RIGHT)
    pixels = min(15, max(8, round(pitch) - 6))
    for index, fighter in enumerate(fighters):
        row = QRectF(16, _HEAD - 9 + index * pitch, head.width(), pitch)
        if fighter.is_player:
            painter.fillRect(row.adjusted(-8, 1, 8, -1), tinted(fighter.colour, 44))
        mark, colour = QPointF(row.left() + 8, row.center().y()), TEXT if fighter.is_alive else DIM
        if fighter.is_alive:
            draw_spot(painter, mark, pixels + 1, fighter.colour)
        else:
            draw_icon(painter, mark, pixels + 1, "skull", fighter.colour)
        write(painter, row.adjusted(26, 0, -24, 0), fighter.name, pixels, colour, bold=fighter.is_player)
        write(painter, row, str(fighter.wins), pixels, "white" if fighter.wins else DIM, RIGHT, True)
        for win in range(min(fighter.wins, int((row.width() - 140) // 17))):
            draw_icon(painter, QPointF(row.right() - 34 - 17 * win, mark.y()), pixels, "trophy", WARM)
