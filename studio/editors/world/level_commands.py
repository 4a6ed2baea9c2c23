"""What can be done to the parts of a level that are selected."""

import math
from collections import deque
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtWidgets import QApplication

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.project.asset_kinds import LEVEL, STAMP
from runtime.view.patrol_routes import PatrolRoutes
from studio.documents import level_edits, level_motion
from studio.documents.assets import free_file
from studio.documents.level_layers import has_open_tiles
from studio.documents.level_links import ids_in
from studio.documents.level_motion import Turn
from studio.documents.level_parts import Area, Parts, all_places, with_each
from studio.documents.level_stamps import stamp_box
from studio.documents.level_state import STAMPS, Pasting
from studio.documents.selection import Subject
from studio.documents.stamp_text import read_stamp_text, stamp_text
from studio.editors.world.editing.open_level import OpenLevel
from studio.look.widgets import ask_for_name
from studio.panels.context import Context

_REMEMBERED = 200  # Revisions of a level.


class LevelCommands:
    """The commands on the selected agents, things, zones, waypoints and tiles. Each edit is one undo step."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._routes = PatrolRoutes()
        self._selections: deque[tuple[Document, Subject]] = deque(maxlen=_REMEMBERED)
        context.selection.subject_changed.connect(self._note_selection)
        context.workspace.changed.connect(self._restore_selection)
        context.level.layers_changed.connect(self._drop_closed)

    @property
    def _level(self) -> OpenLevel:
        return OpenLevel(self._context)

    def why_none(self, least: int = 0) -> str:
        """`least` is how many parts other than tiles are needed."""
        level = self._level
        if reason := level.why_no_edit():
            return reason
        if len((parts := level.selected).places) < least:
            return f"select {least} or more agents, things, zones or waypoints first"
        return "" if parts else "select something in the world first"

    def why_no_drawing(self) -> str:
        return self._level.why_no_drawing()

    def select_all(self) -> None:
        level, closed = self._level, self._context.level.closed
        with level.refusing("Select all"):
            level.edit()
            area = Area.whole(level.document) if has_open_tiles(level.document, closed) else None
            level.select(
                Parts(tuple(one for one in all_places(level.document) if one[0] not in closed), area)
            )

    def select_none(self) -> None:
        self._level.select(Parts())

    def copy(self) -> bool:
        """Returns whether it could."""
        level = self._level
        with level.refusing("Copy"):
            edit = level.edit()
            stamp = edit.copied(level.selected)
            QApplication.clipboard().setText(stamp_text(self._context.workspace.project, stamp))
            level.tell([f"Copied {level.selected.summary}.", *edit.notes])
            return True
        return False

    def cut(self) -> None:
        if self.copy():
            self._remove("Cut", is_cut=True)

    def delete(self) -> None:
        self._remove("Delete from level")

    def paste(self, in_place: bool = False) -> None:
        """It waits under the pointer, unless it is to go where it was copied from."""
        level = self._level
        with level.refusing("Paste"):
            held = Pasting(*read_stamp_text(self._context.workspace.project, QApplication.clipboard().text()))
            if in_place:
                self._place("Paste", held)
            else:
                self._context.level.hold(held)

    def duplicate(self) -> None:
        """On the same spot, to be dragged from there. With tiles, it waits under the pointer."""
        level = self._level
        with level.refusing("Duplicate"):
            held = Pasting(level.edit().copied(level.selected), {})
            if level.selected.area:
                self._context.level.hold(held)
            else:
                self._place("Duplicate", held)

    def keep_as_stamp(self) -> None:
        level, workspace = self._level, self._context.workspace

        def keep(name: str) -> None:
            workspace.edit(f"Keep stamp {name}", {free_file(workspace.project, STAMP.folder, name): stamp})
            self._context.level.choose(STAMPS, name)
            level.tell(edit.notes)

        with level.refusing("Keep as stamp"):
            stamp = (edit := level.edit()).copied(level.selected)
            ask_for_name(QApplication.activeWindow(), "Keep as stamp", "", keep)

    def nudge(self, across: int, down: int) -> None:
        """By a tile if tiles are selected, and else by half a metre."""
        level = self._level
        with level.refusing("Move"):
            parts, edit = level.selected, level.edit()
            step, box = 1 if parts.area else 0.5, edit.box_of(parts)
            if (motion := edit.shift(box, across * step, down * step)).to == box[:2]:
                raise ValueError("that is the edge of the level")
            document, moved = edit.moved(parts, motion)
            if edit.blocked and not parts.area:
                raise ValueError(edit.blocked)
            level.commit("Move", document, moved, edit.notes)

    def turn(self, title: str, turn: Turn) -> None:
        level = self._level
        with level.refusing(title):
            level.move(title, level.selected, level.edit().turning(level.selected, turn))

    def align(self, axis: int, share: float) -> None:
        self._arrange("Align", lambda level, parts: level_motion.aligned(level, parts.places, axis, share))

    def distribute(self, axis: int) -> None:
        self._arrange("Distribute", lambda level, parts: level_motion.distributed(level, parts.places, axis))

    def insert_waypoint(self, at: Point, reach: float) -> bool:
        """On the leg of a patrol that passes within reach of a point. False if none does."""
        world, workspace = self._context.session.snapshot, self._context.workspace
        if world is None or workspace.document(world.level.file) != world.level.document:
            return False
        legs = [
            (_gap(at, start, end), name, index + 1)
            for name in world.level.patrols
            for index, leg in enumerate(self._routes.legs(world, name))
            for start, end in pairwise(leg.corners)
        ]
        gap, name, index = min(legs, default=(math.inf, "", 0))
        if gap > reach or "patrols" in self._context.level.closed:
            return False
        level, place = level_edits.with_waypoint(world.level.document, name, index, level_edits.snapped(at))
        self._level.commit("Insert waypoint", level, Parts((place,)), [])
        return True

    def _place(self, title: str, held: Pasting) -> None:
        box, level = stamp_box(held.stamp), self._level
        level.place(title, held.stamp, level.edit().shift(box, 0, 0), held.assets)

    def _remove(self, title: str, is_cut: bool = False) -> None:
        level = self._level
        with level.refusing(title):
            if level.compiled is None:  # Deleting may be the way to mend it.
                level.commit(
                    title, with_each(level.document, dict.fromkeys(level.selected.places)), Parts(), []
                )
            else:
                edit = level.edit()
                had, left = ids_in(level.document), edit.removed(level.selected, is_cut)
                if is_cut:
                    has = ids_in(left)
                    gone = {(group, own) for group in had for own in had[group] - has[group]}
                    self._context.level.cut = {level.file: gone}
                level.commit(title, left, Parts(), edit.notes)

    def _arrange(self, title: str, change: Callable[[Document, Parts], Document]) -> None:
        level = self._level
        with level.refusing(title):
            edit, parts = level.edit(), level.selected
            level.commit(title, edit.settled(change(level.document, parts)), parts, edit.notes)

    def _note_selection(self) -> None:
        subject = self._context.selection.subject
        if subject and LEVEL.holds(subject.file):
            self._selections.appendleft((self._context.workspace.document(subject.file), subject))

    def _restore_selection(self, files: list[str]) -> None:
        """After an undo, since the places in a selection mean something only in their own revision."""
        subject = self._context.selection.subject
        if subject and subject.file in files and LEVEL.holds(subject.file):
            level = self._context.workspace.document(subject.file)
            known = (then for own, then in self._selections if own is level and then.file == subject.file)
            if (then := next(known, subject)) != subject:
                self._context.selection.inspect(then)

    def _drop_closed(self) -> None:
        subject, level = self._context.selection.subject, self._level
        if subject is None or subject.file != level.file:
            return
        if subject.in_level or not self._context.level.closed.isdisjoint(subject.place[:1]):
            level.select(level.selected)


def _gap(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1.0, max(0.0, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))
