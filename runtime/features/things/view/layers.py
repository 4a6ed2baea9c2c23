"""Draws usable things in the look of their state, and how far their users have got."""

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from levels.document import Thing
from runtime.features.things.document import StateLook
from runtime.features.things.loading import PlacedThing
from runtime.features.things.rules import holders_of
from runtime.features.things.traits import ThingTraits
from runtime.features.things.view.drawings import SPAN, draw_drawing
from runtime.looks.poses import plain_name
from runtime.looks.sheet import Cue
from runtime.snapshots.entities import EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.colours import tinted
from runtime.view.kept import KeptMarks
from runtime.view.layer import FIGURES, Layer
from runtime.view.own_art import art_named
from runtime.view.own_sprites import draw_shot
from runtime.view.stamps import stamp
from runtime.view.things import ThingArt, draw_prop
from runtime.view.viewport import Viewport

_LARGEST_KEPT = 320  # Pixels to a side of a drawing that is cached.


class DrawnByItsKind(ThingArt):
    """No picture at all for a usable thing, which has a layer of its own so that a crowd does not hide it."""

    order = 5

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        return (things := ThingTraits.find(view.world)) is not None and entity.id in things.placed


class UsableThings(Layer):
    """The layer of usable things, which lie under all figures."""

    order = FIGURES - 5
    part = "things"

    def __init__(self) -> None:
        self._kept: dict[str, KeptMarks] = {}

    def is_wanted(self, world: Snapshot) -> bool:
        return ThingTraits.find(world) is not None

    def paint(self, view: Viewport) -> None:
        world, known, self._kept = view.world, self._kept, {}
        for thing in things_in_view(view):
            look = ThingTraits.of(world).look_of(thing.id)
            if look.look:  # Its sheet may be playing.
                _draw(thing, look, view)
                continue
            kept = self._kept[thing.id] = known.get(thing.id) or KeptMarks()
            kept.paint(view, (look, world.entities[thing.id].at), partial(_draw, thing, look))


class Users(UsableThings):
    """The layer over those who use things: a hiding place covers its user, and a ring shows progress."""

    order = FIGURES + 60

    def paint(self, view: Viewport) -> None:
        painter, world = view.painter, view.world
        for thing in things_in_view(view):
            for one in holders_of(world, thing.id):
                if one.is_staying and (use := thing.kind.uses.get(one.use)) and use.fields.hides:
                    painter.setOpacity(0.75)
                    _draw(thing, ThingTraits.of(world).look_of(thing.id), view)
                    painter.setOpacity(1)
                elif one.began is not None and one.ends and one.began <= world.frame < one.ends:
                    radius = max(9.0, (thing.kind.fields.radius + 0.2) * view.camera.scale)
                    box = square_round(view.camera.to_screen(thing.placement.at), radius)
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.setPen(QPen(tinted(view.colours.outline, 150), 5))
                    painter.drawEllipse(box)
                    painter.setPen(QPen(QColor(view.colours.chosen), 3))
                    painter.drawArc(
                        box, 90 * 16, -360 * 16 * (world.frame - one.began) // (one.ends - one.began)
                    )


def things_in_view(view: Viewport) -> list[PlacedThing]:
    world, placed = view.world, ThingTraits.of(view.world).placed
    rows = view.rows_near(view.roster.present & ~view.roster.collides, 2 * SPAN * view.radii)
    return [placed[own] for row in rows.tolist() if (own := world.ids[row]) in placed]


def _draw(thing: PlacedThing, look: StateLook, view: Viewport) -> None:
    if thing.placement.look:  # Its own picture takes the place of its kind's.
        return
    painter, world, facing = view.painter, view.world, thing.placement.facing
    at = view.camera.to_screen(world.entities[thing.id].at)
    metres = thing.kind.fields.radius
    radius = metres * view.camera.scale
    if look.look:
        art = art_named(world.project, look.look, True)
        shot = art.shot(Cue(plain_name(look.pose), world.frame / FRAMES_A_SECOND), facing)
        draw_shot(painter, art, shot, at.x(), at.y(), art.zoom(metres, view.camera.scale), view.ratio)
    elif look.art == "icon":
        side = min(256, max(16, round(2.8 * radius)))
        stamp(painter, square_round(at, side / 2), draw_prop, look.icon, look.colour)
    elif len(thing.tiles) > 1:
        _draw_large(view, thing, look)
    elif (box := square_round(at, max(4, round(SPAN * radius)))).width() > _LARGEST_KEPT:
        draw_drawing(painter, box, look.art, look.colour, round(facing))
    else:
        stamp(painter, box, draw_drawing, look.art, look.colour, round(facing) % 360)


def _draw_large(view: Viewport, thing: PlacedThing, look: StateLook) -> None:
    """One in a wall has a drawing to each tile, as a double door has two leaves. Any other is stretched."""
    painter, blocks, scale = view.painter, thing.kind.fields.blocks, view.camera.scale
    assert blocks is not None
    (left, top), (right, bottom) = thing.tiles[0], thing.tiles[-1]
    middle = view.camera.to_screen(((left + right + 1) / 2, (top + bottom + 1) / 2))
    leaves = blocks.wide if thing.kind.fields.fits_in_walls else 1
    for leaf in range(leaves):
        painter.save()
        painter.translate(middle)
        painter.rotate(90 * round(thing.placement.facing / 90))
        painter.translate(0, (leaf - (leaves - 1) / 2) * scale)
        painter.scale(blocks.deep, blocks.wide / leaves * (-1 if leaf % 2 else 1))
        draw_drawing(painter, square_round(QPointF(), SPAN * scale / 2), look.art, look.colour, 0)
        painter.restore()
