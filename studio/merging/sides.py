"""One side of a clash: whose it is, a drawing of it, what it has in words, and the button that takes it."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import UNSET
from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from behaviours.assets.clashes import Step
from behaviours.assets.kinds import TREE
from behaviours.assets.wording import counted
from behaviours.trees.catalog import part_title
from runtime.project.asset_kinds import is_like_a_level
from runtime.project.project import Project
from runtime.versioning.merging import Preview, Side, preview
from runtime.versioning.nodes import NODES
from runtime.versioning.steps import cells_of
from studio.documents.changes import value_at
from studio.documents.level_sheets import legend_of
from studio.look.theme import Look
from studio.look.widgets import ShortLabel, label, set_tone
from studio.merging.level_side import LevelSide
from studio.merging.tree_side import TreeSide
from studio.merging.value_side import ValueSide
from studio.review.labels import label_of, ordinal, value_words

_PLACED = ("agents", "things", "zones", "patrols")


class SidePane(QFrame):
    """The left or the right half of the dialog's comparison."""

    def __init__(self, side: Side, look: Look) -> None:
        super().__init__()
        self.side: Side = side
        self.tree, self.level, self.values = TreeSide(look), LevelSide(look), ValueSide(look)
        self.views, self._nothing = QStackedWidget(), QWidget()
        for view in (self.tree, self.level, self.values, self._nothing):
            self.views.addWidget(view)
        self.views.setMinimumSize(240, 160)
        self.commit, self.words = ShortLabel("dim"), ShortLabel()
        self.take = QPushButton("Keep &ours" if side == "ours" else "Take &theirs", autoDefault=False)
        self.setObjectName("well")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 6)
        for widget in (label(side.capitalize(), bold=True), self.commit, self.views, self.words, self.take):
            layout.addWidget(widget, widget is self.views)

    def show_clash(self, project: Project, file: str, index: int, steps: Sequence[Step]) -> None:
        try:
            shown = preview(file, project.documents[file], index, self.side)
            words = side_words(project, steps, shown)
        except ValueError as error:
            self._show(self._nothing, f"It cannot be taken: {error}.", "failure")
            return
        is_on_map = is_like_a_level(file) and (shown.tiles or steps[0].at[0] in (*_PLACED, "tiles"))
        drawn = self.tree if TREE.holds(file) else self.level if is_on_map else None
        is_drawn = drawn is not None and drawn.show_side(project, file, shown)
        if not is_drawn:
            self.values.show_side(file, shown)
        self._show(drawn if drawn and is_drawn else self.values, words, "running")

    def _show(self, view: QWidget, words: str, tone: str) -> None:
        self.views.setCurrentWidget(view)
        self.take.setEnabled(view is not self._nothing)
        self.words.setText(words)
        set_tone(self.words, tone)


def side_words(project: Project, steps: Sequence[Step], shown: Preview) -> str:
    kept = [step for step in steps if not step.removed]
    if not kept:
        return "deleted" if steps[0].at[0] != NODES or len(steps[0].at) == 2 else "not set"
    first, document = kept[0], shown.document
    if first.tiles:
        cells = cells_of(first).values()
        names: dict[str, str] = {}
        with suppress(msgspec.ValidationError):  # Problems will say what is wrong with the legend.
            names = {one: kind.name for one, kind in legend_of(document).items() if first.at == ("tiles",)}
        kinds = dict.fromkeys(names.get(cell) or f"“{cell}”" for cell in cells)
        return f"{counted(len(cells), 'tile')}: {', '.join(kinds)}"
    if first.order and first.at == (NODES,):
        return ", ".join(part_title(value_at(document, place), project.catalog) for place in shown.places)
    if first.order:
        return ", ".join(key for key in first.order if not key.startswith("+"))
    if first.parent and shown.places:
        place = shown.places[0]
        own = part_title(value_at(document, place), project.catalog)
        if len(place) <= 2:
            return f"{own} is the root" if place == ("root",) else f"{own} is a draft"
        holder = part_title(value_at(document, place[:-2]), project.catalog)
        return f"{own} is {ordinal(int(place[-1]) + 1)} in {holder}"
    if first == Step(first.at):
        return f"the other files mean this one, “{first.at[-1]}”"
    if first.at == ("tiles",) and isinstance(rows := first.value, list) and rows:
        return f"{len(str(rows[0]))} × {len(rows)} tiles"
    values = (step for step in kept[:3] if step.value is not UNSET)
    return "; ".join(f"{label_of(step.at[-1])}: {value_words(step.value)}" for step in values)
