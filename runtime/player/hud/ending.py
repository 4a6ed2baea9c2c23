"""The screens for a game that has ended."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.features.match.player.scoreboard import verdict_of
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.player.objective import clock_of, tally
from runtime.features.orders.player.squad import Squad
from runtime.player.controls.buttons import HudButton
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, CENTRE, DIM, GOOD, RAISED, TEXT, write
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon
from runtime.world.world import World


def _card(view: QRectF) -> QRectF:
    card = QRectF(0, 0, min(440, view.width() - 16), 250)
    card.moveCenter(view.center())
    return card


def lay_out_ending(view: QRectF, buttons: Sequence[HudButton]) -> list[tuple[QRectF, HudButton]]:
    card = _card(view)
    width = (card.width() - 36) / len(buttons)
    return [
        (QRectF(card.left() + 24 + index * width, card.bottom() - 60, width - 12, 38), button)
        for index, button in enumerate(buttons)
    ]


def draw_ending(painter: QPainter, view: QRectF, world: World, squad: Squad, frame: int) -> None:
    """`frame` is the one in which it was decided."""
    card, is_won = _card(view), world.outcome == "won"
    title, colour, icon = ("Victory", GOOD, "trophy") if is_won else ("Defeat", BAD, "skull")
    if verdict := verdict_of(world) if world.level.match else None:
        title, colour, icon = (
            verdict.title,
            verdict.colour,
            "scale-balance" if world.outcome == "drawn" else "trophy",
        )
    painter.fillRect(view, tinted(panels.BACK, 130))
    panels.draw_panel(painter, card, colour, alpha=245)
    draw_icon(painter, QPointF(card.center().x(), card.top() + 44), 48, icon, colour)
    row = QRectF(card.left() + 10, card.top() + 74, card.width() - 20, 44)
    write(painter, row, title, 34, colour, CENTRE, True)
    row.setHeight(20)
    words = "The objective is met." if is_won else "No one is left to carry on."
    facts = [f"Time {clock_of(frame)}", f"{len(squad.units)} of {len(squad.roster)} standing"]
    if verdict:
        words, facts = verdict.words, facts[:1]
    elif len(squad.roster) == 1:
        words = words if is_won else "You have fallen."
        facts[1:] = [f"Health {unit.health:.0f}" for unit in squad.units]
    if missions := world.level.missions:
        facts.append(f"Missions {len(MissionState.of(world.game_state).done)} of {len(missions)}")
    elif not is_won and (count := tally(world)):
        facts[1:] = [f"{count[0].capitalize()} left: {count[1]}"]
    write(painter, row.translated(0, 50), words, 14, TEXT, CENTRE)
    write(painter, row.translated(0, 76), "  ·  ".join(facts), 12, DIM, CENTRE)


def draw_ending_button(painter: QPainter, box: QRectF, button: HudButton, is_hovered: bool) -> None:
    panels.draw_panel(
        painter, box, TEXT if is_hovered else panels.LINE, "#2a5c9e" if button.is_on else RAISED
    )
    write(painter, box, button.title + " (Enter)" * button.is_on, 13, TEXT, CENTRE, True)
