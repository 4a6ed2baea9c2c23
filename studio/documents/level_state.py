"""What the level editor's tools and panels share. None of it is saved, or reaches the run."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from levels.art.cells import Cell
from runtime.project.media import Content
from studio.documents.changes import value_at
from studio.documents.level_ids import entries
from studio.documents.level_layers import content_of
from studio.documents.level_motion import Turn
from studio.documents.level_parts import Parts

# The groups of swatches, from which tools take what they put down.
TILE, AGENT, THING, STAMPS = "Tiles", "Agents", "Things", "Stamps"
PAINT_CELLS, ERASE_CELLS = "cells +", "cells -"  # The swatches of tiles that are for a picture layer.


class Pasting(NamedTuple):
    """A stamp that waits under the pointer, with the assets and media that it brings."""

    stamp: Document
    assets: dict[str, Content]


class LevelState(QObject):
    """The hidden and locked layers, the chosen swatches, and what the tools hold between clicks."""

    layers_changed = Signal()
    chosen = Signal(str)  # The user has chosen a swatch of this group, and so wants a tool for it.
    group_used = Signal(str)  # The user has taken up a tool that puts down this group's swatches.
    told = Signal(str)  # What an edit had to do besides what was asked.
    held_changed = Signal()  # Pasting has begun or ended.
    tool_wanted = Signal(object)  # A tool, or None for Select.
    framed = Signal()  # The user wants the selection in view.

    def __init__(self) -> None:
        super().__init__()
        self.hidden: frozenset[str] = frozenset()
        self.locked: frozenset[str] = frozenset()
        self.swatches: dict[str, str] = {}  # By group.
        self.cells: list[list[Cell | None]] = []  # The block of a tileset that is painted, in rows.
        self.picture_layer = ""  # That it is painted on.
        self.pasting: Pasting | None = None
        self.cut: dict[str, set[tuple[str, str]]] = {}  # By its level, each group and id that was last cut.
        self.turn = Turn()  # Of the stamp under the pointer.
        self.ruler: list[Point] = []
        self.selected: tuple[object, Parts] | None = None  # With what it was worked out from.

    @property
    def closed(self) -> frozenset[str]:
        """The layers that no tool may pick from or change."""
        return self.hidden | self.locked

    def is_set(self, layer: str, locks: bool) -> bool:
        return layer in (self.locked if locks else self.hidden)

    def toggle(self, layer: str, locks: bool) -> None:
        """Whether it is locked, or else whether it is hidden."""
        if locks:
            self.locked ^= {layer}
        else:
            self.hidden ^= {layer}
        self.layers_changed.emit()

    def open_all(self) -> None:
        self.hidden = self.locked = frozenset()
        self.layers_changed.emit()

    def hold(self, pasting: Pasting | None) -> None:
        self.pasting = pasting
        self.held_changed.emit()

    def choose(self, group: str, swatch: str) -> None:
        self.swatches[group] = swatch
        self.chosen.emit(group)

    def layer_to_paint(self, level: Document) -> str:
        """The chosen picture layer, or else the top one that is seen under the agents. It may be new."""
        layers = entries({"layers": value_at(level, ("art", "layers"))}, "layers")
        names = [str(one.get("name")) for one in layers if one.get("visible", True) and not one.get("above")]
        is_there = any(one.get("name") == self.picture_layer for one in layers)
        return self.picture_layer if is_there else names[-1] if names else "Ground"

    def why_closed(self, layer: str) -> str:
        if layer not in self.closed:
            return ""
        name = layer if " " in layer else f"{layer} layer"
        return f"the {name} is {'hidden' if layer in self.hidden else 'locked'}"

    def why_not_change(self, before: Document, after: Document) -> str:
        changed = (
            layer for layer in sorted(self.closed) if content_of(before, layer) != content_of(after, layer)
        )
        return self.why_closed(next(changed, ""))
