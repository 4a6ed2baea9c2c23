"""Draws the names of the townsfolk and the stash, the marks of quests, and coins on the ground."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.features.rpg import quests, townsfolk
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view.figures import figure_of
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import SMALL_SCALE
from runtime.view.colours import DARK
from runtime.view.labels import Face, Label, Priority, text_face
from runtime.view.layer import FIGURES, Layer
from runtime.view.lettering import draw_icon
from runtime.view.particles import draw_glow
from runtime.view.sketch import GOLD, Sketch
from runtime.view.sprites import Sprite, cut_out, put
from runtime.view.viewport import Viewport

COIN_ICON, COIN = "circle-multiple", GOLD
# By a quest's state, an icon and its colour.
QUEST_MARKS = {
    "ready": ("check-decagram", DARK.healing),
    "offered": ("alert-circle", DARK.chosen),
    "active": ("dots-horizontal-circle", "#98a3b5"),
}
_PILE = ((-0.5, 0.1), (0.45, 0.15), (0, -0.2), (-0.05, 0.35), (-0.3, -0.4), (0.3, -0.4), (0, -0.7))


class Nameplate(NamedTuple):
    """What a label of this layer is about."""

    id: str


class CoinPiles(Layer):
    """The layer of the coins on the ground. A greater sum is a larger pile."""

    order = FIGURES - 2

    def is_wanted(self, world: Snapshot) -> bool:
        return RpgTraits.find(world) is not None

    def paint(self, view: Viewport) -> None:
        camera = view.camera
        for pile in RpgState.of(view.world.game_state).coins or ():
            if camera.visible.contains(*pile.at):
                count = min(len(_PILE), 1 + 2 * len(str(pile.amount)))
                put(
                    view.painter,
                    camera.to_screen(pile.at),
                    _pile(count, max(3, round(camera.scale / 4)), view.ratio),
                )


class Nameplates(Layer):
    """The layer of the townsfolk's names, each with the mark of its quests, and of the stash's."""

    order = FIGURES + 58

    def is_wanted(self, world: Snapshot) -> bool:
        rpg = RpgTraits.find(world)
        return rpg is not None and rpg.town is not None

    def paint(self, view: Viewport) -> None:
        world, camera, rpg = view.world, view.camera, RpgTraits.of(view.world)
        if camera.scale < SMALL_SCALE or rpg.town is None:
            return
        pixels = min(max(round(camera.scale / 3), 10), 18)
        for own in rpg.townsfolk:
            if (person := world.agents.get(own)) and camera.visible.contains(*person.at):
                at = camera.to_screen(person.at)
                gap = figure_of(world, person.spec.archetype, {}).height * camera.scale
                news = quests.news_of(rpg.town, rpg.character, person.spec)
                face = _plate(view, townsfolk.name_of_person(person), news, pixels)
                view.labels.add(
                    Label(at, [face], Priority.BADGE, "above", gap, 40, True, about=Nameplate(own))
                )
        for thing in townsfolk.stashes(world):
            at, face = camera.to_screen(thing.at), _plate(view, "Stash", "", pixels)
            gap, about = 0.6 * camera.scale, Nameplate(thing.id)
            view.labels.add(Label(at, [face], Priority.BADGE, "above", gap, 40, True, about=about))


def _plate(view: Viewport, name: str, news: str, pixels: int) -> Face:
    words = text_face(name, view.colours.text, view.colours, pixels)
    if not news:
        return words
    side, (icon, colour) = round(1.9 * pixels), QUEST_MARKS[news]

    def draw(painter: QPainter, box: QRectF) -> None:
        words.draw(painter, box.adjusted(0, side, 0, 0))
        at = QPointF(box.center().x(), box.top() + side / 2)
        Sketch(painter).spot(DARK.ink, at.x(), at.y(), side / 2 - 1)
        draw_icon(painter, at, side - 2, icon, colour)

    return Face(max(side, words.width), words.height + side, draw, name)


@lru_cache(maxsize=32)
def _pile(count: int, side: int, ratio: float) -> Sprite:
    def draw(painter: QPainter) -> None:
        draw_glow(painter, QPointF(), 1.8 * side, GOLD, 70)
        painter.scale(side, side)
        for x, y in _PILE[:count]:
            Sketch(painter).oval(GOLD, x, y, 0.48, 0.32)

    return cut_out(draw, 2 * side, 2 * side, 2 * side, ratio)
