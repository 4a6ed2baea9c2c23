"""Pictures of stamps, for previews, thumbnails and swatches. The world's own scene draws them."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Report
from runtime.project import settings
from runtime.project.own_code import OwnCode
from runtime.project.project import Project
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.scene import Scene
from runtime.view.viewport import Viewport
from runtime.world.world import World
from studio.documents.level_links import AgentKinds, ids_in
from studio.documents.level_motion import Motion, Turn
from studio.documents.level_parts import Area
from studio.documents.level_sheets import stamp_area
from studio.documents.level_stamps import LevelEdit, stamp_box

_NAME = "stamp"
_MOST_DRAWN = 500  # Agents, and things.
_MOST_PIXELS = 2048  # To a side of a preview.
_MARGIN = 1.5  # Metres round a preview, for the figures at its edge.


class StampPicture:
    """The picture of one stamp, turned one way. Neither trees nor the project's Python run for it."""

    def __init__(self, project: Project, stamp: Document, turn: Turn) -> None:
        self.stamp, self.turn = stamp, turn
        self._motion = Motion(stamp_box(stamp), (0, 0), turn)
        self._area = stamp_area(stamp, self._motion)
        self._world: Snapshot | None = None
        with suppress(BadInput, ValueError):  # Only its outline is shown, and placing it says what is wrong.
            self._world = _world_of(project, stamp, self._motion)
        self._preview: tuple[object, QImage] | None = None

    def thumbnail(self, side: int, ratio: float, colours: WorldColours, metres: float = 0) -> QImage:
        """All of it, or a square of so many metres in its middle."""
        metres = metres or max(self._motion.target[2:])
        return self._image(QSize(side, side), side / metres, ratio, colours)

    def paint(self, view: Viewport, at: tuple[float, float], colour: QColor) -> None:
        """As a preview, with its top left corner at that point."""
        painter, camera, (_, _, width, height) = view.painter, view.camera, self._motion.target
        wide = QRectF(*at, width, height).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        scale = min(camera.scale, _MOST_PIXELS / view.ratio / max(wide.width(), wide.height()))
        if self._preview is None or self._preview[0] != (scale, view.ratio, view.colours):
            size = (wide.size() * scale).toSize()
            self._preview = (
                (scale, view.ratio, view.colours),
                self._image(size, scale, view.ratio, view.colours),
            )
        painter.setOpacity(0.8)
        painter.drawImage(camera.transform.mapRect(wide), self._preview[1])
        painter.setOpacity(1)
        painter.setPen(QPen(colour, 1.5, Qt.PenStyle.SolidLine if self._area else Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(camera.transform.mapRect(QRectF(*at, width, height)))

    def _image(self, size: QSize, scale: float, ratio: float, colours: WorldColours) -> QImage:
        image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        _, _, width, height = self._motion.target
        camera = Camera(size.width(), size.height(), width / 2, height / 2, scale)

        def keep_only_tiles(painter: QPainter) -> None:
            mask = self._area.mask if self._area else np.zeros((int(height), int(width)), bool)
            edge = abs(len(mask) - len(mask[0])) // 2 + 3  # Past the image, whether that is square or not.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            draw_area(painter, camera, Area(-edge, -edge, np.pad(mask, edge)), QColor("black"))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)

        if self._world:
            with QPainter(image) as painter:
                Scene().paint(painter, self._world, camera, colours, {"patrols"}, on_terrain=keep_only_tiles)
        return image


def draw_area(painter: QPainter, camera: Camera, area: Area, colour: QColor) -> None:
    (rows, columns), marks = area.mask.shape, np.ascontiguousarray(area.mask, np.uint8)
    image = QImage(marks.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([0, colour.rgba()])
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(camera.transform.mapRect(QRectF(*area.box)), image)
    painter.restore()


def _world_of(project: Project, stamp: Document, motion: Motion) -> Snapshot:
    """A level that holds the stamp and nothing else."""
    _, _, columns, rows = motion.target.tiles
    figures = {"agents": list(_figures(project, stamp)), "things": stamp.get("things", [])[:_MOST_DRAWN]}
    blank: Document = {"tiles": ["." * columns] * rows} | ({"terrain": {}} if stamp.get("terrain") else {})
    file = project.library.file("levels", _NAME)
    project = project.with_code(OwnCode({}, (), False)).edited({settings.FILE: {}, file: blank})
    level = project.level(_NAME, report := Report())
    if level is None:
        raise BadInput(*report.errors)
    whole = stamp | figures
    # As if it had been cut from there, which spares a search of the project for whatever names its ids.
    cut = {(group, own) for group, ids in ids_in(whole).items() for own in ids}
    return World(project.edited({file: LevelEdit(project, level).placed(whole, motion, cut)[0]}), _NAME)


def _figures(project: Project, stamp: Document) -> Iterator[Document]:
    """Each agent, with only the plain fields that may decide how it looks."""
    kinds = AgentKinds(project)
    for agent in stamp.get("agents", [])[:_MOST_DRAWN]:
        spec = kinds.spec(agent)
        fields = msgspec.to_builtins(spec.archetype) if spec else {}
        plain = {
            name: own for name, own in fields.items() if isinstance(own, str | float | int) or name == "look"
        }
        yield plain | {"tree": None, "at": agent["at"], "facing": agent.get("facing", 0)}
