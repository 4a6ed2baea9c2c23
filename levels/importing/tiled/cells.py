"""Decodes the tiles of a layer."""

import base64
import binascii
import sys
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.problems import quoted
from behaviours.engine.pausing import give_way
from levels.importing.sources import check_size, refusal
from levels.importing.tiled.fields import ChunkFields, LayerFields

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Gids = NDArray[np.uint32]
_LIMIT = f"the limit of {limits.UNPACKED_BYTES >> 20} MB"


class Patch(NamedTuple):
    """A rectangle of a layer's tiles.

    Global tile ids, with their flips, by [row, column] from a corner.
    """

    left: int
    top: int
    gids: Gids

    def trimmed(self) -> "Patch":
        rows, columns = (np.flatnonzero(self.gids.any(axis)) for axis in (1, 0))
        if not rows.size:
            return Patch(0, 0, np.zeros((0, 0), np.uint32))
        gids = self.gids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return Patch(self.left + int(columns[0]), self.top + int(rows[0]), gids)


class CellReader:
    """The decoder of one map's tile layers, which together may not pass the limit."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._room = limits.UNPACKED_BYTES

    def patch(self, layer: LayerFields, place: str) -> Patch:
        if layer.chunks is None:
            return self._chunk(ChunkFields(layer.width, layer.height, layer.data), layer, place)
        room = self._room
        found = (self._chunk(one, layer, f"{place}, chunk {one.x},{one.y}") for one in layer.chunks)
        patches = [patch for patch in found if patch.gids.size]
        if not patches:
            return Patch(0, 0, np.zeros((0, 0), np.uint32))
        left, top = min(one.left for one in patches), min(one.top for one in patches)
        columns = max(one.left + one.gids.shape[1] for one in patches) - left
        rows = max(one.top + one.gids.shape[0] for one in patches) - top
        check_size(columns, rows, self._path, place)
        self._spend(max(0, 4 * columns * rows - (room - self._room)), place)
        gids = np.zeros((rows, columns), np.uint32)
        for x, y, part in patches:
            gids[y - top :, x - left :][: part.shape[0], : part.shape[1]] = part
        return Patch(left, top, gids)

    def _chunk(self, chunk: ChunkFields, layer: LayerFields, place: str) -> Patch:
        give_way()
        check_size(chunk.width, chunk.height, self._path, place)
        count = chunk.width * chunk.height
        self._spend(4 * count, place)
        try:
            gids = _decoded(chunk.data, layer.compression, count)
            if gids.size != count:
                raise ValueError(f"it holds {gids.size:,} tiles, but is {chunk.width} × {chunk.height}")
        except (zlib.error, zstd.ZstdError) as error:
            raise refusal(self._path, place, f"its {layer.compression} data is damaged: {error}") from None
        except binascii.Error as error:
            raise refusal(self._path, place, f"its base64 data is damaged: {error}") from None
        except ValueError as error:
            raise refusal(self._path, place, str(error)) from None
        return Patch(chunk.x, chunk.y, gids.reshape(chunk.height, chunk.width)).trimmed()

    def _spend(self, size: int, place: str) -> None:
        self._room -= size
        if self._room < 0:
            raise refusal(self._path, place, f"the layers unpack to more than {_LIMIT}")


def is_blank(data: Any) -> bool:
    """An infinite map's empty layer has no chunks, and no data in their place."""
    return not (data[1].strip() if isinstance(data, tuple) else data)


def _decoded(data: Any, compression: str, count: int) -> Gids:
    encoding, content = data if isinstance(data, tuple) else ("base64", data)
    if isinstance(content, list):
        return _numbers(content)
    if not isinstance(content, str):
        raise ValueError("it has no tile data")
    if encoding == "csv":
        text = content.strip().removesuffix(",")
        return _numbers(text.split(",") if text else [])
    if encoding != "base64":
        raise ValueError(f"unknown encoding {quoted(encoding)}; expected csv or base64")
    packed = base64.b64decode("".join(content.split()).encode(errors="replace"), validate=True)
    unpacked = _unpacked(packed, compression, 4 * count)
    return np.frombuffer(unpacked, "<u4", len(unpacked) // 4)


def _numbers(items: list[Any]) -> Gids:
    give_way()
    try:
        # Some writers give a flipped tile as a negative number, which wraps round to the same bits.
        return np.fromiter(map(int, items), np.int64, len(items)).astype(np.uint32)
    except (ValueError, TypeError, OverflowError):
        index = next(at for at, item in enumerate(items) if not _is_gid(str(item).strip()))
        raise ValueError(f"tile {index + 1} is {quoted(items[index])}, not a tile's number") from None


def _is_gid(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) <= 11


def _unpacked(packed: bytes, compression: str, size: int) -> bytes:
    """Stops just past the size that the layer should have."""
    if not compression:
        return packed
    if compression not in ("zlib", "gzip", "zstd"):
        raise ValueError(f"unknown compression {quoted(compression)}; expected zlib, gzip or zstd")
    either_header = zlib.MAX_WBITS | 32
    unpacker = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(either_header)
    data = unpacker.decompress(packed, size + 1)
    if len(data) > size:
        raise ValueError(f"it unpacks to more than the limit for its size, which is {size:,} bytes")
    if not unpacker.eof:
        raise ValueError(f"its {compression} data ends too soon")
    return data
