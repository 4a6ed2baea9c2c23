"""The card that describes a kind of agent, beside a menu."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from behaviours.projects.specs import AgentSpec
from runtime.features.combat.player import driver
from runtime.features.combat.weapons import abilities_of
from runtime.features.profiles.archetype_fields import Profile
from runtime.features.profiles.kinds import profile_of, title_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, GOOD, LINE, RAISED, RIGHT, TEXT, write
from runtime.view.colours import DARK
from runtime.view.lettering import draw_icon

_WIDTH, _NARROWEST, _MARGIN = 400, 200, 20
_HEAD, _MOST_ABILITIES = 96, 8


class Kit(NamedTuple):
    """An ability, as a card lists it."""

    icon: str
    title: str
    rounds: str
    text: str


class Card(NamedTuple):
    """What the card of one kind of agent shows."""

    title: str
    icon: str
    colour: str
    figures: str
    text: str
    advice: str
    kit: tuple[Kit, ...]


def card_of(name: str, spec: AgentSpec) -> Card:
    kind, profile = spec.archetype, profile_of(spec) or Profile()
    kit = tuple(
        Kit(one.icon, driver.title_of(own, one), f"×{one.rounds}" if one.rounds else "", one.description)
        for own, one in list(abilities_of(spec).items())[:_MOST_ABILITIES]
    )
    colour = kind.colour or (DARK.player if kind.player else DARK.alarmed)
    figures = f"Health {kind.health:g}" + (f" · {kind.speed:g} m/s" if kind.speed else "")
    return Card(
        title_of(name, spec), profile.icon or "account", colour, figures, profile.text, profile.advice, kit
    )


def draw_card(card: Card, painter: QPainter, room: QRectF) -> None:
    """In the middle of `room`, and smaller if that is too low for it."""
    if (width := min(_WIDTH, room.width() - 16)) < _NARROWEST:
        return
    inner = width - 2 * _MARGIN
    paragraphs = [(text, colour) for text, colour in ((card.text, TEXT), (card.advice, GOOD)) if text]
    heights = [panels.wrapped(text, 14, inner).height() + 10 for text, _ in paragraphs]
    rows = [30 + (panels.wrapped(one.text, 12, inner - 34).height() if one.text else 0) for one in card.kit]
    height = _HEAD + sum(heights) + sum(rows) + 12
    painter.save()
    painter.translate(room.center())
    painter.scale(*[min(1.0, (room.height() - 16) / height)] * 2)
    painter.translate(-width / 2, -height / 2)
    panels.draw_panel(painter, QRectF(0, 0, width, height), card.colour, alpha=244)
    panels.draw_panel(painter, badge := QRectF(_MARGIN, _MARGIN, 60, 60), card.colour, RAISED)
    draw_icon(painter, badge.center(), 42, card.icon, card.colour)
    write(painter, QRectF(96, 22, inner - 76, 32), card.title, 24, "white", bold=True)
    write(painter, QRectF(96, 56, inner - 76, 20), card.figures, 13, DIM)
    top = float(_HEAD)
    for (text, colour), own in zip(paragraphs, heights, strict=True):
        panels.write_wrapped(painter, QRectF(_MARGIN, top, inner, own - 10), text, 14, colour)
        top += own
    for one, own in zip(card.kit, rows, strict=True):
        painter.fillRect(QRectF(_MARGIN, top, inner, 1), QColor(LINE))
        draw_icon(painter, QPointF(_MARGIN + 12, top + own / 2), 22, one.icon, card.colour)
        row = QRectF(_MARGIN + 34, top + 5, inner - 34, 19)
        write(painter, row.adjusted(0, 0, -50, 0), one.title, 13, TEXT, bold=True)
        write(painter, row, one.rounds, 13, DIM, RIGHT)
        panels.write_wrapped(
            painter, QRectF(row.left(), row.bottom(), row.width(), own - 30), one.text, 12, DIM
        )
        top += own
    painter.restore()
