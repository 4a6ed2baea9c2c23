"""The layers of a level, which the editor can hide and lock."""

from collections.abc import Collection

from behaviours.assets.files import Document
from studio.documents.changes import value_at
from studio.documents.level_ids import entries

TILES = "tiles"
# From the top down, with their icons. Each is named as the level's field that it holds.
LAYERS = {
    "agents": "account",
    "things": "map-marker",
    "patrols": "vector-polyline",
    "zones": "selection-drag",
    TILES: "grid",
}
PICTURE = "picture layer "  # Before its name.


def layers_of(level: Document) -> list[str]:
    """From the top down."""
    return [*LAYERS, *reversed(_pictures(level))]


def has_open_tiles(level: Document, closed: Collection[str]) -> bool:
    """Whether there is a layer from which an area of tiles would take anything."""
    return TILES not in closed or any(layer not in closed for layer in _pictures(level))


def picture_layers_in(layers: Collection[str]) -> set[str]:
    return {layer.removeprefix(PICTURE) for layer in layers if layer.startswith(PICTURE)}


def content_of(level: Document, layer: str) -> object:
    """What must stay as it is while a layer is hidden or locked."""
    if layer == TILES:
        return level.get(TILES), level.get("terrain")
    if layer in LAYERS:
        return level.get(layer) or None
    own = _pictures(level).get(layer, {})
    return {index: row for index, row in enumerate(own.get("cells", ())) if row}, own.get("decals") or None


def _pictures(level: Document) -> dict[str, Document]:
    """From the bottom up. The level may have errors."""
    layers = entries({"layers": value_at(level, ("art", "layers"))}, "layers")
    return {f"{PICTURE}{layer.get('name', '')}": layer for layer in layers}
