"""The icons and colours of items and spells."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient, QPainter, QPen

from runtime.features.combat.abilities import Ability
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.character import Item
from runtime.features.rpg.rows import ItemType
from runtime.features.rpg.rules import Rules
from runtime.features.rpg.view.colours import DAMAGE_COLOURS, QUALITY_COLOURS
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon

TYPE_ICONS: dict[ItemType, str] = {
    "weapon": "sword",
    "helmet": "hard-hat",
    "shoulders": "shield-half-full",
    "armour": "tshirt-crew",
    "back": "coat-rack",
    "gloves": "hand-back-right",
    "legs": "human-male-height",
    "boots": "shoe-formal",
    "amulet": "necklace",
    "ring": "ring",
    "relic": "chess-rook",
    "flask": "bottle-tonic",
    "consumable": "food-drumstick",
}


def item_icon(rules: Rules, item: Item) -> str:
    """Its type's, if its row has gone from the table."""
    return rules.items[item.base].icon if item.base in rules.items else TYPE_ICONS[item.type]


def ability_colour(ability: Ability) -> str:
    return DAMAGE_COLOURS["nature" if ability.damage < 0 else Spell.of(ability).damage_type]


def draw_tile(painter: QPainter, box: QRectF, icon: str, colour: str, rounding: float = 5) -> None:
    """An icon on a plate that glows with its colour."""
    glow = QLinearGradient(box.topLeft(), box.bottomLeft())
    glow.setColorAt(0, tinted(colour, 18))
    glow.setColorAt(1, tinted(colour, 72))
    painter.setPen(QPen(tinted(colour, 170), 1))
    painter.setBrush(glow)
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), rounding, rounding)
    draw_icon(painter, box.center(), box.height() * 0.62, icon, colour)


def draw_item(painter: QPainter, box: QRectF, rules: Rules, item: Item) -> None:
    draw_tile(painter, box, item_icon(rules, item), QUALITY_COLOURS[item.quality])
