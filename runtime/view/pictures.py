"""A project's pictures, decoded once. One that cannot be shown is a placeholder."""

import zlib
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, QRect
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter

from behaviours.assets import limits
from behaviours.assets.problems import BadInput
from runtime.project.media import MediaFile
from runtime.project.project import Project

# Qt would otherwise try every format that it has, and some of those, such as SVG, can open other files.
_FORMATS = (b"png", b"jpeg", b"gif", b"bmp", b"webp")
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_PNG_SIGNATURE = 8  # Bytes.
_DAMAGED = "the picture is cut short or damaged"
_SQUARE = 8  # Pixels, of the placeholder's four by four.


class Picture(NamedTuple):
    """A decoded picture, or the placeholder with the `fault` that it stands in for. Never paint on it.

    `image.cacheKey()` changes when the file does, so it can key a cache of cut or scaled copies.
    """

    image: QImage
    fault: str = ""


_decoded: WeakKeyDictionary[MediaFile, Picture] = WeakKeyDictionary()


def picture_of(project: Project, path: str) -> Picture:
    """It is cheap. Ask at each paint, of the snapshot's project, so that a repainted file shows at once."""
    if (file := project.media.get(path)) is None:
        return Picture(placeholder(), "the file is missing")
    if (picture := _decoded.get(file)) is None:
        picture = _decoded[file] = decode(file)
    return picture


def decode(file: MediaFile) -> Picture:
    """It keeps nothing, and can be called from any thread. The size is checked before any pixel is read."""
    try:
        buffer = QBuffer()
        buffer.setData(QByteArray(data := file.read()))
    except BadInput as error:
        return Picture(placeholder(), error.problems[0].message)
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    for name in _FORMATS:
        buffer.seek(0)
        reader = QImageReader(buffer, name)
        reader.setAutoDetectImageFormat(False)
        if reader.canRead():
            return _read(reader, name != b"png" or _has_whole_chunks(data))
    return Picture(placeholder(), "the file is damaged, or is not a PNG, JPEG, GIF, BMP or WebP picture")


def _has_whole_chunks(png: bytes) -> bool:
    """libpng would find that out too, but it writes to the terminal when it does."""
    data, at = memoryview(png), _PNG_SIGNATURE
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        kind = png[at + 4 : at + 8]
        is_needed = kind[:1].isupper()
        if is_needed and zlib.crc32(data[at + 4 : end]) != int.from_bytes(data[end : end + 4]):
            return False
        if kind == b"IEND":
            return True
        at = end + 4
    return False


def _read(reader: QImageReader, is_whole: bool) -> Picture:
    if not is_whole:
        return Picture(placeholder(), _DAMAGED)
    width, height = reader.size().width(), reader.size().height()
    if max(width, height) > limits.PICTURE_SIDE or width * height > limits.PICTURE_PIXELS:
        limit = f"{limits.PICTURE_SIDE:,} a side and {limits.PICTURE_PIXELS:,} in all"
        return Picture(placeholder(), f"the picture is {width:,} × {height:,} pixels; the limit is {limit}")
    if min(width, height) < 1 or (image := reader.read()).isNull():
        return Picture(placeholder(), _DAMAGED)
    return Picture(image.convertToFormat(_FORMAT))


def opaque_box(image: QImage) -> QRect:
    """Round all that is not clear in a premultiplied image. It is null if nothing is."""
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    columns, rows = (np.flatnonzero(pixels.any(axis)).tolist() for axis in (0, 1))
    return (
        QRect(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]) if rows else QRect()
    )


@cache
def placeholder() -> QImage:
    """Magenta and black squares, as game engines show a missing texture. Stretch it over what it replaces."""
    image = QImage(4 * _SQUARE, 4 * _SQUARE, _FORMAT)
    with QPainter(image) as painter:
        for across in range(4):
            for down in range(4):
                colour = QColor("#1a1a1a" if (across + down) % 2 else "#ff00ff")
                painter.fillRect(across * _SQUARE, down * _SQUARE, _SQUARE, _SQUARE, colour)
    return image
