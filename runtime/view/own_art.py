"""A look of the project's own, ready to draw: its frames, and their size and place in the world."""

from functools import cached_property
from itertools import count

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from behaviours.assets.annotations import PICTURES
from behaviours.assets.problems import Report
from behaviours.projects.archetypes import BUILT_IN_LOOKS
from runtime.looks.assets import LOOK
from runtime.looks.reading import OwnLook, Size, read_look, warn_of_unused
from runtime.looks.sheet import Clip, Cue, Frame, Sheet, Shot
from runtime.project.media import kind_of
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, EntityView
from runtime.view.pictures import opaque_box, picture_of, placeholder

FEET = 0.8  # Radii from the middle of an upright agent's body down to its feet.
# How many radii long a picture is, unless its look gives a height. They suit the built-in figures and icons.
_UPRIGHT_SPAN, _TOP_DOWN_SPAN, _THING_SPAN = 4.2, 3.0, 3.6
_LEAST = 14  # Pixels long that it stays from afar.
_PIXEL_ART = 128  # Frames no longer than this are taken to be.
_LYING = ("knocked_down", "rising", "die", "dead", "unconscious", "carried", "sleep")
_serials = count()


class OwnArt:
    """A look's picture, as an agent or a thing shows it. One that cannot be shown is the placeholder.

    Its methods take a `radius` in metres, and `grandeur`, by which a feature may enlarge a figure.
    """

    def __init__(self, look: OwnLook, image: QImage, is_thing: bool) -> None:
        self.fields, self.is_thing, self.is_placeholder = look.fields, is_thing, look.sheet is None
        self.look, self.image, self.serial = look, image, next(_serials)
        size = image.width(), image.height()
        self.sheet = look.sheet or Sheet("", [Frame((0, 0, *size), size)], {"idle": {"": Clip.of([0], [1])}})
        if self.fields.frame_size and not self.fields.poses and kind_of(self.fields.picture) == PICTURES:
            self._end_at_last_drawn()
        self.is_upright = self.fields.view == "upright" or (
            self.fields.view == "auto" and (self.sheet.has_directions or not is_thing)
        )
        self.front = self.sheet.clip("idle", 90)[0].frames[0]  # The frame that it is known by.
        self._canvas = self.sheet.frames[self.front].canvas
        self.is_crisp = self.fields.scaling == "crisp" or (
            self.fields.scaling == "auto" and max(self._canvas) <= _PIXEL_ART
        )

    def _end_at_last_drawn(self) -> None:
        """A grid with no poses plays whole, and its last row is seldom full."""
        frames, ways = self.sheet.frames, self.sheet.clips["idle"]
        drawn = (one for one in reversed(range(len(frames))) if opaque_box(self.image.copy(*frames[one].box)))
        count = next(drawn, 0) + 1
        ways[""] = Clip(ways[""].frames[:count], ways[""].ends[:count])

    def frame_image(self, number: int) -> QImage:
        """With whatever was trimmed from it put back."""
        frame = self.sheet.frames[number]
        image = QImage(*frame.canvas, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.drawImage(*frame.offset, self.image, *frame.box)
        return image

    @cached_property
    def bounds(self) -> QRectF:
        """Of what it shows while it stands still, on a frame's canvas."""
        return QRectF(opaque_box(self.frame_image(self.front)) or QRect(0, 0, *self._canvas))

    @property
    def bust(self) -> QRectF:
        """The part of `bounds` that a square portrait shows."""
        box = QRectF(self.bounds)
        if self.is_upright:
            box.setHeight(min(box.height(), max(box.width(), 0.6 * box.height())))
        return box

    def anchor(self, number: int) -> QPointF:
        """The point of a frame's canvas that it stands on, or turns about."""
        frame = self.sheet.frames[number]
        if given := None if self.is_placeholder else self.fields.anchor or frame.pivot:
            return QPointF(*given)
        width, height = frame.canvas
        return QPointF(width / 2, self.bounds.bottom() if self.is_upright else height / 2)

    def shot(self, cue: Cue, facing: float) -> Shot:
        if cue.pose in _LYING and not self._can_show(cue.pose):
            still = self.sheet.shot(Cue("idle", plays_once=True), facing, not self.is_upright)
            return still._replace(turn=90 if still.is_mirrored else 270) if self.is_upright else still
        if self.is_thing and self.is_upright and not self.sheet.has_directions:
            return self.sheet.shot(cue, facing, True)._replace(turn=0)  # A sign must not be mirrored.
        return self.sheet.shot(cue, facing, not self.is_upright)

    def _can_show(self, lying_pose: str) -> bool:
        return self.sheet.stand_in(lying_pose) in _LYING or (self.can_lie and lying_pose != "sleep")

    @cached_property
    def can_lie(self) -> bool:
        return self.sheet.stand_in("knocked_down") in _LYING

    def metres_per_pixel(self, radius: float, grandeur: float = 1.0) -> float:
        if self.fields.height:
            return grandeur * self.fields.height / self._canvas[1]
        span = _THING_SPAN if self.is_thing else _UPRIGHT_SPAN if self.is_upright else _TOP_DOWN_SPAN
        return grandeur * radius * span / self._longest

    def zoom(self, radius: float, scale: float, grandeur: float = 1.0) -> float:
        """The screen's pixels to one of its own, at a camera's `scale`."""
        return max(self.metres_per_pixel(radius, grandeur) * scale, _LEAST / self._longest)

    def stands(self, shot: Shot) -> bool:
        """Whether its anchor is at an agent's feet, and not at the middle of a body."""
        return self.is_upright and not (shot.turn or self.is_thing)

    def transform(self, shot: Shot, zoom: float, feet: float) -> QTransform:
        """From a frame's canvas to pixels from the body's middle. `feet` is how far below that those are."""
        anchor = self.bounds.center() if self.is_upright and shot.turn else self.anchor(shot.frame)
        turned = QTransform.fromTranslate(0, feet if self.stands(shot) else 0).rotate(shot.turn)
        return turned.scale(-zoom if shot.is_mirrored else zoom, zoom).translate(-anchor.x(), -anchor.y())

    def extent(self, radius: float, scale: float, grandeur: float = 1.0, facing: float = 0.0) -> QRectF:
        """The pixels from its middle that a thing covers at that `facing`, or a standing agent at any."""
        zoom, feet = self.zoom(radius, scale, grandeur), FEET * radius * scale * grandeur
        shot = (
            self.shot(Cue("idle"), facing)._replace(frame=self.front) if self.is_thing else Shot(self.front)
        )
        box = self.transform(shot, zoom, feet).mapRect(self.bounds)
        if self.is_thing:
            return box
        side = max(-box.left(), box.right(), *(() if self.is_upright else (-box.top(), box.bottom())))
        top, height = (box.top(), box.height()) if self.is_upright else (-side, 2 * side)
        return QRectF(-side, top, 2 * side, height)

    def reach(self, radius: float, grandeur: float = 1.0) -> float:
        """Metres from the body's middle beyond which it draws nothing."""
        longest = max(self._canvas) + self.anchor(self.front).manhattanLength()
        return longest * self.metres_per_pixel(radius, grandeur) + 2 * radius * grandeur

    @cached_property
    def _longest(self) -> float:
        return max(self.bounds.width(), self.bounds.height())


def is_own(look: str) -> bool:
    return bool(look) and look not in BUILT_IN_LOOKS


def look_of(entity: EntityView) -> str:
    if isinstance(entity, AgentView):
        return entity.spec.archetype.look
    return thing.look if (thing := entity.world.level.things.get(str(entity.source))) else ""


def art_of(entity: EntityView) -> OwnArt | None:
    """None if it is drawn by Skulk's own art."""
    look, is_thing = look_of(entity), not isinstance(entity, AgentView)
    return art_named(entity.world.project, look, is_thing) if is_own(look) else None


def art_named(project: Project, look: str, is_thing: bool = False, report: Report | None = None) -> OwnArt:
    """It is kept until the look's file or some picture changes."""

    def size_of(path: str) -> Size | None:
        image, fault = picture_of(project, path)
        return None if fault else (image.width(), image.height())

    def work_out(found: Report) -> OwnArt:
        own = read_look(project, look, size_of, found)
        return OwnArt(
            own, picture_of(project, own.sheet.picture).image if own.sheet else placeholder(), is_thing
        )

    art = project.derived((OwnArt, look, is_thing), work_out, _may_be_read, report or Report())
    if report is not None:
        warn_of_unused(project, art.look, report)
    return art


def _may_be_read(file: str) -> bool:
    return LOOK.holds(file) or bool(kind_of(file))
