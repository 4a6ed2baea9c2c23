"""Where everything in a machine's graph is, at one level of detail."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from studio.editors.machine.diagram import ANY_STATE, WAY_OUT, Diagram
from studio.editors.machine.geometry import Box
from studio.editors.machine.labels import labels_for
from studio.editors.machine.placing import arranged, parted, with_the_rest
from studio.editors.machine.routing import routes
from studio.editors.tree.layout import BRIEF, FULL, NAMES, Detail
from studio.editors.tree.lettering import SMALL, text_width

SMALL_MACHINE = 30  # With no more states, drawing it again takes too little time to notice.
_GAP = 24
_BADGES = 12  # How far they stand out from a state.


class Scale(NamedTuple):
    """One step of zooming out. The states draw together and say less, and text keeps its size."""

    detail: Detail
    across: float  # What distances are multiplied by.
    down: float

    def shown(self, place: complex) -> complex:
        return complex(place.real * self.across, place.imag * self.down)

    def stored(self, point: complex) -> complex:
        return complex(point.real / self.across, point.imag / self.down)


SCALES = (
    *(Scale(FULL, spread, spread) for spread in (1, 0.88)),
    *(Scale(BRIEF, spread, spread) for spread in (0.75, 0.62)),
    *(Scale(NAMES, spread, spread) for spread in (0.52, 0.43, 0.35)),
)


class Drawing:
    """The boxes, lines and labels of a diagram. `places` has the middle of each box at the nearest scale."""

    def __init__(self, diagram: Diagram, places: Mapping[str, complex], scale: Scale = SCALES[0]) -> None:
        self.diagram, self.scale = diagram, scale
        self.boxes = boxes_of(diagram, places, scale)
        self.lines = routes(self.boxes, diagram.links, max(scale.across, 0.6))
        badged = [Box(box.middle - 3j, box.half + 3j) for box in self.boxes.values()]
        self.labels = labels_for(diagram.arrows, self.lines, badged)
        self.bounds = bounds_of(self.boxes)
        for box in (*map(Box.around, self.lines), *(label.box for label in self.labels if label)):
            self.bounds |= box.grown(1).rect

    @property
    def says_all(self) -> bool:
        return all(label and label.is_whole for label in self.labels)


def boxes_of(diagram: Diagram, places: Mapping[str, complex], scale: Scale) -> dict[str, Box]:
    sizes = {own: complex(*scale.detail.size(face)) for own, face in diagram.faces.items()}
    for own, terminal in diagram.terminals.items():
        sizes[own] = complex(min(text_width(terminal.title, SMALL, True), 130) + 36, 24)
    boxes = {own: Box(scale.shown(places[own]), size / 2) for own, size in sizes.items()}
    return parted(boxes, _GAP)


def bounds_of(boxes: Mapping[str, Box]) -> QRectF:
    bounds = QRectF()
    for box in boxes.values():
        bounds |= box.rect.adjusted(-4, -_BADGES, 8, 6)
    return bounds


def places_for(diagram: Diagram, earlier: Mapping[str, complex]) -> dict[str, complex]:
    """Each is where the file says, or else where it was `earlier`, or else wherever suits it."""
    known = {own: at for own, at in {**earlier, **diagram.stored}.items() if own in diagram.states}
    if not known:
        return laid_out(diagram)
    kept = {own: at for own, at in earlier.items() if own in diagram.terminals and _is_linked(diagram, own)}
    return _with_terminals(diagram, with_the_rest(known | kept, list(diagram.states), diagram.links))


def laid_out(diagram: Diagram) -> dict[str, complex]:
    """Afresh, and as far apart as the labels need."""
    tight, tries = arranged(list(diagram.states), diagram.links), []
    for spread in (1, 1.2, 1.45):
        places = _with_terminals(diagram, {own: at * spread for own, at in tight.items()})
        if len(tight) > SMALL_MACHINE or (drawing := Drawing(diagram, places)).says_all:
            return places
        tries.append((sum(not (label and label.is_whole) for label in drawing.labels), spread, places))
    return min(tries)[2]


def _is_linked(diagram: Diagram, own: str) -> bool:
    return any(own in link for link in diagram.links)


def _with_terminals(diagram: Diagram, places: Mapping[str, complex]) -> dict[str, complex]:
    """One that has no arrows stands in a free corner, or else above or below the rest."""
    linked = [own for own in diagram.terminals if _is_linked(diagram, own)]
    found = with_the_rest(places, linked, diagram.links)
    if not found:
        return found
    whole = Box.around(np.array(list(found.values())))
    tallest = max(face.full_height for face in diagram.faces.values())
    starts, ends = np.array([(found[one], found[other]) for one, other in diagram.links]).reshape(-1, 2).T
    for own, way in ((ANY_STATE, -1), (WAY_OUT, 1)):
        if own in diagram.terminals and own not in found:
            taken = Box(np.array(list(found.values())), 0j)
            corners = (whole.middle + way * half for half in (whole.half, -whole.half.conjugate()))
            free = (
                corner
                for corner in corners
                if not Box(corner, 165 + 110j).overlaps(taken).any()
                and not Box(corner, 80 + 55j).is_cut_by(starts, ends).any()
            )
            found[own] = next(free, whole.middle + way * (whole.half + (tallest / 2 + 62) * 1j))
    return found
