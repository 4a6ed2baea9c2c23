"""The screens for a game that has ended."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.player.controls.buttons import HudButton
from runtime.player.controls.selection import Selection
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, CENTRE, DIM, GOOD, RAISED, TEXT, clock_of, write
from runtime.player.hud.part import Ending
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon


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


def ending_of(world: Snapshot, selection: Selection, frame: int) -> Ending:
    """`frame` is the one in which it was decided."""
    facts, is_alone = [f"Time {clock_of(frame)}"], len(selection.roster) == 1
    if is_alone:
        facts += [f"Health {unit.health:.0f}" for unit in selection.units]
    else:
        facts.append(f"{len(selection.units)} of {len(selection.roster)} standing")
    if world.outcome == "won":
        return Ending("Victory", GOOD, "trophy", "The objective is met.", facts)
    return Ending(
        "Defeat", BAD, "skull", "You have fallen." if is_alone else "No one is left to carry on.", facts
    )


def draw_ending(painter: QPainter, view: QRectF, ending: Ending) -> None:
    card = _card(view)
    painter.fillRect(view, tinted(panels.BACK, 130))
    panels.draw_panel(painter, card, ending.colour, alpha=245)
    draw_icon(painter, QPointF(card.center().x(), card.top() + 44), 48, ending.icon, ending.colour)
    row = QRectF(card.left() + 10, card.top() + 74, card.width() - 20, 44)
    write(painter, row, ending.title, 34, ending.colour, CENTRE, True)
    row.setHeight(20)
    write(painter, row.translated(0, 50), ending.words, 14, TEXT, CENTRE)
    write(painter, row.translated(0, 76), "  ·  ".join(ending.facts), 12, DIM, CENTRE)


def draw_ending_button(painter: QPainter, box: QRectF, button: HudButton, is_hovered: bool) -> None:
    panels.draw_panel(
        painter, box, TEXT if is_hovered else panels.LINE, "#2a5c9e" if button.is_on else RAISED
    )
    write(painter, box, f"{button.title} (Enter)" if button.is_on else button.title, 13, TEXT, CENTRE, True)
