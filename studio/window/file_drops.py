"""Takes the files that are dropped on the window: recordings, trees, maps, pictures and sounds."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPointF, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from behaviours.assets.annotations import PICTURES, SHEETS, MediaField
from behaviours.assets.problems import Place
from behaviours.assets.wording import counted
from runtime.project.media import kind_of
from runtime.snapshots.entities import AgentView, EntityView
from runtime.view.picking import pictured_at
from studio.documents.changes import value_at
from studio.documents.media_edits import is_media
from studio.documents.selection import Subject
from studio.editors.world.view import WorldView
from studio.media.importing import Recipient, choose_files, dropped_files, import_files, is_drop
from studio.panels.context import Context

_LOOK = MediaField((PICTURES, SHEETS))
_REACH = 12  # Pixels from an entity's edge.


class FileDrops(QObject):
    """The handler of files from outside. A picture dropped on an agent or a thing becomes its look."""

    def __init__(
        self,
        window: QMainWindow,
        context: Context,
        view: WorldView,
        import_others: Callable[[list[Path]], None],
        panels: Iterable[QWidget],
    ) -> None:
        """`panels` are those that would keep every drop to themselves."""
        super().__init__(window)
        self._window, self._context, self._view, self._import_others = window, context, view, import_others
        for widget in (window, view, *panels):
            widget.setAcceptDrops(True)
            widget.installEventFilter(self)

    def choose_and_import(self) -> None:
        self._import(choose_files(self._window), None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave and watched is self._view:
            self._tell("")
        if not isinstance(event, QDropEvent) or not (paths := dropped_files(event)):
            return False
        recipient = None
        if watched is self._view and any(kind_of(f"art/{path.name}") in _LOOK.kinds for path in paths):
            recipient = self._look_at(event.position())
            self._tell(f"Drop it to make it {recipient.name}" if recipient else "Drop it to import it")
        if is_drop(event):
            # Not at once: the program that a file is dragged from waits until the drop returns.
            QTimer.singleShot(0, self, partial(self._take, paths, recipient))
        return True

    def _take(self, paths: list[Path], recipient: Recipient | None) -> None:
        self._tell("")
        media = list(filter(is_media, paths))
        self._import(media, recipient)
        self._import_others([path for path in paths if path not in media])

    def _import(self, sources: list[Path], recipient: Recipient | None) -> None:
        paths, given = import_files(self._window, self._context.workspace, sources, recipient)
        if recipient and given:
            self._tell(f"{given} is now {recipient.name}")
        elif paths:
            self._context.open(paths[0])
            self._tell(f"Imported {paths[0] if len(paths) == 1 else counted(len(paths), 'file')}")

    def _look_at(self, position: QPointF) -> Recipient | None:
        context, camera = self._context, self._view.camera
        if (world := context.session.snapshot) is None or not world.has_level or context.is_level_earlier:
            return None
        at, radii = camera.to_world(position), world.bodies["radius"]
        gaps = {one: math.dist(one.at, at) - radii[one.row] for one in world.entities.values()}
        near = sorted((one for one in gaps if gaps[one] * camera.scale <= _REACH), key=gaps.__getitem__)
        found = (self._look_of(one) for one in (*pictured_at(world, at, 0.0), *near))
        return next(filter(None, found), None)

    def _look_of(self, entity: EntityView) -> Recipient | None:
        """An agent that the level's file does not list, such as a generated one, has its archetype's."""
        level, project = entity.world.level, self._context.workspace.project
        file, name, place = level.file, f"the look of {entity.id}", Place()
        if isinstance(entity, AgentView):
            place = entity.placed.place if entity.placed else ()
        elif entity.source in level.things:
            place = "things", list(level.things).index(str(entity.source))
        if (
            len(place) != 2
            or level.is_generated
            or not isinstance(value_at(project.documents.get(file), place), dict)
        ):
            archetype = entity.placement.archetype if isinstance(entity, AgentView) else None
            file, place = project.library.file("archetypes", archetype or ""), ()
            name = f"the look of every {archetype}"
            if not file.startswith("archetypes/") or file not in project.documents:
                return None

        def give(path: str) -> None:
            self._context.workspace.set_value("Change look", file, (*place, "look"), path)
            self._context.selection.inspect(Subject(file, place))

        return Recipient(name, _LOOK, give)

    def _tell(self, message: str) -> None:
        self._window.statusBar().showMessage(message, 6000)
