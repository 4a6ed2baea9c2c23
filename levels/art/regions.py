"""Copies, clears, pastes, flips, turns and resizes the art of a level. Each returns a new document.

A clip is what `copy_art` gives: plain JSON, with the fields of a level's "art" and a "size" in tiles.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from levels.art.cells import ACROSS, DIAGONAL, DOWN, KEYS, Cell, Codes, decoded, encoded, encoded_row
from levels.art.fields import Tileset
from levels.art.reading import UNDEPICTED, code_of, symbols_of
from levels.tiles import LEGEND

Tile = tuple[int, int]
Box = tuple[int, int, int, int]  # Left, top, columns and rows.
Mask = NDArray[np.bool_]

_OVERHANG = 2  # Tiles by which a decal may be larger than a region, and still belong to it.


def layer_names(level: Document) -> list[str]:
    """From the bottom up."""
    return [layer["name"] for layer in _art(level).get("layers", ())]


def copy_art(
    level: Document, box: Box, only: Iterable[Tile] | None = None, skip: Collection[str] = ()
) -> Document | None:
    """A clip of the box, or of `only` those tiles in it, less the layers in `skip`. None if it is empty."""
    art, shape, chosen = _art(level), _shape(level), _chosen(level, box, only)
    layers, used, depicted = [], set(), np.zeros(box[:1:-1], bool)
    for layer in (layer for layer in art.get("layers", ()) if layer["name"] not in skip):
        codes = window_of(decoded(layer.get("cells", ()), shape) * chosen, box, 0)
        decals = [
            _moved(one, -box[0], -box[1]) for one in layer.get("decals", ()) if _is_in(one, chosen, box)
        ]
        if codes.any() or decals:
            layers.append(_filled(layer, encoded(codes), decals))
            used |= {*np.unique(codes).tolist(), *(code_of(one["cell"]) for one in decals)}
            depicted |= (codes > 0) & layer.get("visible", True)
    # A level's own kinds bring their looks. A built-in one's would change every such tile where it is pasted.
    present = set(symbols_of(level["tiles"], shape)[chosen].tolist()) - LEGEND.keys()
    looks = {symbol: look for symbol, look in art.get("looks", {}).items() if symbol in present}
    used |= {code_of(look.get("cell", "")) for look in looks.values()}
    keys = {Cell.of(code).tileset for code in used if code}
    if not layers and not looks:
        return None
    return {
        "size": list(box[2:]),
        "tilesets": {key: tileset for key, tileset in art.get("tilesets", {}).items() if key in keys},
        "looks": looks,
        "layers": layers,
        "drawn_for": _rows(np.where(depicted, window_of(_depicted(level), box, UNDEPICTED), UNDEPICTED)),
    }


def clear_art(
    level: Document, box: Box, only: Iterable[Tile] | None = None, skip: Collection[str] = ()
) -> Document:
    """Takes away what `copy_art` would copy."""
    if not _art(level).get("layers"):
        return level
    art, shape, chosen = _art(level), _shape(level), _chosen(level, box, only)
    layers, bare = [], chosen.copy()
    for layer in art["layers"]:
        codes, decals = decoded(layer.get("cells", ()), shape), layer.get("decals", [])
        if layer["name"] not in skip:
            codes[chosen], decals = 0, [one for one in decals if not _is_in(one, chosen, box)]
        bare &= (codes == 0) & all(_fits(one, box) for one in decals)  # A backdrop still depicts them.
        layers.append(_filled(layer, _rewritten(layer, codes), decals))
    drawn_for = np.where(bare, UNDEPICTED, symbols_of(art.get("drawn_for", ()), shape))
    return _with_art(level, layers=layers, drawn_for=_rows(drawn_for))


def paste_art(level: Document, clip: Document | None, at: Tile, skip: Collection[str] = ()) -> Document:
    """With the clip's top left corner at that tile. The layers, tilesets and looks that it lacks are added.

    Where the clip depicts a tile, it replaces all that was there. The layers in `skip` are left alone.
    Raises `ValueError` if there is no room for another tileset.
    """
    if not clip:
        return level
    art, shape, size = _art(level), _shape(level), tuple(clip["size"][::-1])
    whole = (-at[0], -at[1], shape[1], shape[0])  # The level, as a box in the clip.
    tilesets, keys = dict(art.get("tilesets", {})), {}
    for key, tileset in clip["tilesets"].items():
        same = (own for own, other in tilesets.items() if other == tileset)
        keys[key] = next(same, "") or free_key(tilesets)
        tilesets[keys[key]] = tileset

    def rekeyed(cell: Cell) -> Cell:
        return cell._replace(tileset=keys.get(cell.tileset, cell.tileset))

    brought = {layer["name"]: layer for layer in clip["layers"] if layer["name"] not in skip}
    drawn_for = window_of(symbols_of(clip["drawn_for"], size), whole, UNDEPICTED)
    replaced, layers = (drawn_for != UNDEPICTED) & bool(brought), []
    for layer in _merged(art.get("layers", []), list(brought.values())):
        if layer["name"] in skip:
            layers.append(layer)
            continue
        new = brought.get(layer["name"], {})
        codes = window_of(_mapped(decoded(new.get("cells", ()), size), rekeyed), whole, 0)
        codes = np.where(replaced | (codes > 0), codes, decoded(layer.get("cells", ()), shape))
        decals = [
            one for one in layer.get("decals", ()) if not _is_in(one, replaced, (*at, size[1], size[0]))
        ]
        decals += [_with_cell(_moved(one, *at), rekeyed) for one in new.get("decals", ())]
        layers.append(_filled(layer, _rewritten(layer, codes), decals))
    looks = {symbol: _with_cell(look, rekeyed) for symbol, look in clip["looks"].items()}
    drawn_for = np.where(replaced, drawn_for, symbols_of(art.get("drawn_for", ()), shape))
    return _with_art(
        level,
        tilesets=tilesets,
        looks=looks | art.get("looks", {}),
        layers=layers,
        drawn_for=_rows(drawn_for),
    )


def flip_art(clip: Document | None, across: bool = True) -> Document | None:
    """The clip mirrored left to right, or else top to bottom."""
    if not clip:
        return None
    axis, flip = (0, ACROSS) if across else (1, DOWN)

    def decal(one: Document) -> Document:
        at = list(one["at"])
        at[axis] = round(clip["size"][axis] - at[axis], 6)
        return _angled(_with_cell(one, flipped) | {"at": at}, -one.get("angle", 0))

    def flipped(cell: Cell) -> Cell:
        return cell._replace(flips=cell.flips ^ flip)

    return _rearranged(
        clip, lambda rows: np.flip(rows, 1 - axis), flipped, decal, (-1, 0) if across else (0, 1)
    )


def turn_art(clip: Document | None) -> Document | None:
    """The clip turned a quarter clockwise."""
    if not clip:
        return None

    def decal(one: Document) -> Document:
        x, y = one["at"]
        return _angled(one | {"at": [round(clip["size"][1] - y, 6), x]}, one.get("angle", 0) + 90)

    def turned(cell: Cell) -> Cell:
        flips = (0 if cell.flips & DOWN else ACROSS) | (DOWN if cell.flips & ACROSS else 0)
        return cell._replace(flips=flips | (~cell.flips & DIAGONAL))

    return _rearranged(clip, lambda rows: np.rot90(rows, -1), turned, decal, (0, 1))


def resize_art(level: Document) -> Document:
    """Cuts the art to the size that the level's tiles now have."""
    art, shape = _art(level), _shape(level)
    if not art.get("layers"):
        return level
    layers = [
        _filled(layer, encoded(decoded(layer.get("cells", ()), shape)), layer.get("decals", []))
        for layer in art["layers"]
    ]
    return _with_art(level, layers=layers, drawn_for=_rows(symbols_of(art.get("drawn_for", ()), shape)))


def paint_cells(level: Document, name: str, cells: Mapping[Tile, Cell | None]) -> Document:
    """Puts a cell, or none, on each of these tiles of a layer. The art then depicts them as they are."""
    art, shape = _art(level), _shape(level)
    chosen, layers = _chosen(level, (0, 0, shape[1], shape[0]), cells), list(art.get("layers", ()))
    new = np.zeros(shape, np.uint32)
    for (x, y), cell in cells.items():
        if cell and 0 <= x < shape[1] and 0 <= y < shape[0]:
            new[y, x] = cell.code
    if name not in layer_names(level) and new.any():
        layers.append({"name": name})
    drawn_for, present = symbols_of(art.get("drawn_for", ()), shape), symbols_of(level["tiles"], shape)
    # The art of a wall that has gone is out of sight, and must not come back with the new cell.
    outdated = (new > 0) & (drawn_for != present) & ~np.isin(drawn_for, (UNDEPICTED, "."))
    for index, layer in enumerate(layers):
        if layer["name"] == name or (outdated.any() and not layer.get("above")):
            codes = decoded(layer.get("cells", ()), shape) * ~outdated
            if layer["name"] == name:
                codes[chosen] = new[chosen]
            layers[index] = _filled(layer, _rewritten(layer, codes), layer.get("decals", []))
    return _with_art(level, layers=layers, drawn_for=_rows(np.where(new, present, drawn_for)))


def free_key(tilesets: Collection[str]) -> str:
    """For another tileset. Raises `ValueError`."""
    if key := next((key for key in KEYS if key not in tilesets), ""):
        return key
    raise ValueError(f"A level has at most {len(KEYS)} tilesets.")


def _rearranged(
    clip: Document,
    move: Callable[[NDArray[Any]], NDArray[Any]],
    change: Callable[[Cell], Cell],
    decal: Callable[[Document], Document],
    drift: Tile,
) -> Document:
    """A large cell stands on the tile at its bottom left. `drift` is the way to that tile after the move."""
    size, layers = tuple(clip["size"][::-1]), []
    tilesets = msgspec.convert(clip["tilesets"], dict[str, Tileset])
    for layer in clip["layers"]:
        codes = _mapped(move(decoded(layer.get("cells", ()), size)), change)
        spans = {code: _span(Cell.of(code), tilesets) for code in np.unique(codes[codes > 0]).tolist()}
        large = np.isin(codes, [code for code, span in spans.items() if span != (1, 1)])
        moving, codes = zip(np.argwhere(large).tolist(), codes[large].tolist(), strict=True), codes * ~large
        for (row, column), code in moving:
            x, y = column + drift[0] * (spans[code][0] - 1), row + drift[1] * (spans[code][1] - 1)
            codes[min(y, len(codes) - 1), max(x, 0)] = code
        layers.append(_filled(layer, encoded(codes), [decal(one) for one in layer.get("decals", ())]))
    drawn_for = move(symbols_of(clip["drawn_for"], size))
    return clip | {"size": list(drawn_for.shape[::-1]), "layers": layers, "drawn_for": _rows(drawn_for)}


def _span(cell: Cell, tilesets: dict[str, Tileset]) -> Tile:
    """In whole tiles, across and down."""
    tileset = tilesets.get(cell.tileset)
    if tileset is None or tileset.fit != "none":
        return 1, 1
    width, height = tileset.size_of(cell.number)[:: -1 if cell.flips & DIAGONAL else 1]
    return max(1, round(width / tileset.metre[0])), max(1, round(height / tileset.metre[1]))


def _merged(layers: list[Document], brought: list[Document]) -> list[Document]:
    """With an empty one for each that is new, under the next of those brought that is not."""
    layers, index = list(layers), len(layers)
    for layer in reversed(brought):
        names = [own["name"] for own in layers]
        if layer["name"] in names:
            index = names.index(layer["name"])
        else:
            layers.insert(index, _filled(layer, [], []))
    return layers


def _art(level: Document) -> Document:
    return level.get("art") or {}


def _shape(level: Document) -> tuple[int, int]:
    return len(level["tiles"]), len(level["tiles"][0])


def _depicted(level: Document) -> NDArray[np.str_]:
    drawn_for = symbols_of(_art(level).get("drawn_for", ()), _shape(level))
    return np.where(drawn_for == UNDEPICTED, symbols_of(level["tiles"], _shape(level)), drawn_for)


def _with_art(level: Document, **parts: Any) -> Document:
    return level | {"art": {name: part for name, part in (_art(level) | parts).items() if part}}


def _filled(layer: Document, cells: list[str], decals: list[Document]) -> Document:
    parts: Document = {"cells": cells if any(cells) else [], "decals": decals}
    return {name: value for name, value in (layer | parts).items() if value or name not in parts}


def _rewritten(layer: Document, codes: Codes) -> list[str]:
    """Rows that are as they were keep their text."""
    rows = [*layer.get("cells", ()), *[""] * len(codes)][: len(codes)]
    for index in np.flatnonzero((decoded(rows, codes.shape) != codes).any(1)).tolist():
        rows[index] = encoded_row(codes[index])
    return rows


def _rows(symbols: NDArray[np.str_]) -> list[str]:
    rows = [row.tobytes().decode("utf-32-le").rstrip(UNDEPICTED) for row in symbols]
    return rows if any(rows) else []


def _chosen(level: Document, box: Box, only: Iterable[Tile] | None) -> Mask:
    inside = np.ones(box[:1:-1], bool)
    if only is not None:
        x, y = (np.array(list(only), int).reshape(-1, 2) - box[:2]).T
        held = (x >= 0) & (x < box[2]) & (y >= 0) & (y < box[3])
        inside[:] = False
        inside[y[held], x[held]] = True
    return window_of(inside, (-box[0], -box[1], *_shape(level)[::-1]), False)


def window_of(rows: NDArray[Any], box: Box, blank: object) -> NDArray[Any]:
    """The box may reach outside them."""
    left, top, width, height = box
    window = np.full((height, width), blank, rows.dtype)
    part = rows[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
    window[max(0, -top) :, max(0, -left) :][: part.shape[0], : part.shape[1]] = part
    return window


def _mapped(codes: Codes, change: Callable[[Cell], Cell]) -> Codes:
    used, places = np.unique(codes, return_inverse=True)
    changed = np.array([code and change(Cell.of(code)).code for code in used.tolist()], np.uint32)
    return changed[places].reshape(codes.shape)


def _with_cell(holder: Document, change: Callable[[Cell], Cell]) -> Document:
    code = code_of(holder.get("cell", ""))
    return holder | {"cell": str(change(Cell.of(code)))} if code else holder


def _fits(decal: Document, box: Box) -> bool:
    is_small = max(decal.get("size", (1, 1))) <= max(box[2:]) + _OVERHANG
    return bool(is_small and decal.get("repeat", "none") == "none")


def _is_in(decal: Document, chosen: Mask, box: Box) -> bool:
    x, y = decal["at"]
    is_on_level = 0 <= x < chosen.shape[1] and 0 <= y < chosen.shape[0]
    return bool(is_on_level and chosen[int(y), int(x)] and _fits(decal, box))


def _moved(decal: Document, across: int, down: int) -> Document:
    return decal | {"at": [round(decal["at"][0] + across, 6), round(decal["at"][1] + down, 6)]}


def _angled(decal: Document, angle: float) -> Document:
    others = {name: value for name, value in decal.items() if name != "angle"}
    return others | {"angle": angle % 360} if angle % 360 else others
