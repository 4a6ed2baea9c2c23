"""Small pictures of a project's media, and a line about each file."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from behaviours.assets.annotations import PICTURES, SHEETS, SOUNDS
from behaviours.assets.wording import counted
from behaviours.projects.archetypes import BUILT_IN_LOOKS
from runtime.project.media import kind_of
from runtime.project.project import Project
from runtime.view.creature_art import LOOKS
from runtime.view.figure_art import draw_drone
from runtime.view.own_art import art_named
from runtime.view.pictures import picture_of
from runtime.view.sketch import Sketch, Stance
from studio.look.theme import Look

ICONS = {PICTURES: "image-outline", SHEETS: "filmstrip", SOUNDS: "volume-high"}
_TALLEST = 5.2  # Radii, of a built-in figure with room above it.
_SQUARE = 8  # Pixels, of the board that shows through a picture's clear parts.


def whole_picture(project: Project, path: str) -> QImage:
    """Of a sheet, it is the picture that the sheet names."""
    return picture_of(project, project.media.picture_of_sheet(path) or path).image


def thumbnail(project: Project, text: str, look: Look, side: int, ratio: float) -> QIcon:
    """`text` is whatever a field holds. A sheet or a look is known by one frame."""
    if kind_of(text) == SOUNDS:
        return look.icon(ICONS[SOUNDS], "dim")
    pixels = round(side * ratio)
    made = QPixmap(pixels, pixels)
    made.fill(Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        if text in BUILT_IN_LOOKS:
            _draw_built_in(painter, pixels, text, look.theme.accent)
        elif kind_of(text) == PICTURES:
            draw_fitted(painter, made.rect(), picture_of(project, text).image)
        else:
            art = art_named(project, text)
            draw_fitted(painter, made.rect(), art.frame_image(art.front).copy(art.bounds.toRect()))
    made.setDevicePixelRatio(ratio)
    icon = QIcon(made)
    icon.addPixmap(made, QIcon.Mode.Selected)  # Or it would be tinted.
    return icon


def _draw_built_in(painter: QPainter, side: int, name: str, colour: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if art := LOOKS.get(name):
        painter.translate(side / 2, 0.94 * side)
        painter.scale(side / _TALLEST, side / _TALLEST)
        art.draw(Sketch(painter), colour, art.weapon, Stance())
    else:
        draw_drone(painter, QRectF(0, 0, side, side), colour, 0)


def draw_fitted(painter: QPainter, box: QRect, image: QImage) -> None:
    """In the middle of a box of device pixels. It grows only by a whole number, to keep pixels square."""
    if times := min(box.width() // image.width(), box.height() // image.height()):
        scaled = image.scaled(image.size() * times)
    else:
        size = image.size().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        scaled = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    place = scaled.rect()
    place.moveCenter(box.center())
    painter.drawImage(place, scaled)


def draw_board(painter: QPainter, box: QRect, look: Look) -> None:
    painter.fillRect(box, look.colour("deep"))
    for top in range(0, box.height(), _SQUARE):
        for left in range(top // _SQUARE % 2 * _SQUARE, box.width(), 2 * _SQUARE):
            painter.fillRect(left, top, _SQUARE, _SQUARE, look.colour("raised"))


def facts_about(project: Project, path: str) -> str:
    """Such as "32 × 48 pixels · 2 kB". The file must have no fault."""
    file = project.media.file(path)
    if kind_of(path) == SOUNDS:
        from runtime.player.sound.sound_files import facts_of  # Here, so that the studio starts without SDL.

        minutes, seconds = divmod(round(facts_of(file).seconds, 1), 60)
        facts = f"{minutes:.0f} min {seconds:.0f} s" if minutes else f"{facts_of(file).seconds:.2f} s"
    else:
        image = whole_picture(project, path)
        facts = f"{image.width():,} × {image.height():,} pixels"
        if kind_of(path) == SHEETS and file.sheet and isinstance(frames := file.sheet["frames"], list | dict):
            facts = f"{counted(len(frames), 'frame')} in {facts}"
    size = (
        f"{file.size / 1e6:.1f}\u00a0MB" if file.size >= 1e6 else f"{max(1, round(file.size / 1000))}\u00a0kB"
    )
    return f"{facts} · {size}"
