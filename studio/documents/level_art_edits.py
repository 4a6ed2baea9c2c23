"""Edits to a level's tilesets and picture layers. Each takes a document and returns a new one."""

import posixpath

from behaviours.assets.files import Document
from behaviours.assets.problems import Place, quoted
from levels.art.regions import free_key, layer_names
from levels.importing.names import Names
from studio.documents.changes import ABSENT, value_at, with_value

_USUAL_SIDES = (16, 32, 24, 8, 10, 12, 20)


def with_tileset(level: Document, picture: str, size: tuple[int, int]) -> tuple[Document, Place]:
    """Its cells are the size of the level's others, or else a usual one, if that divides the picture."""
    tilesets = value_at(level, ("art", "tilesets"), {})
    sizes = [*(one.get("cell_size", [16, 16]) for one in tilesets.values()), *([n, n] for n in _USUAL_SIDES)]
    cell = next((own for own in sizes if not size[0] % own[0] and not size[1] % own[1]), sizes[0])
    name = posixpath.splitext(posixpath.basename(picture))[0]
    place = ("art", "tilesets", free_key(tilesets))
    return with_value(level, place, {"name": name, "picture": picture, "cell_size": cell}), place


def with_layer(level: Document) -> tuple[Document, Place]:
    """An empty one, on top of those that are under the agents."""
    layers = list(value_at(level, ("art", "layers"), ()))
    index = max((at + 1 for at, layer in enumerate(layers) if not layer.get("above")), default=0)
    layers.insert(index, {"name": Names(layer_names(level)).claim("Layer" if layers else "Ground")})
    return with_value(level, ("art", "layers"), layers), ("art", "layers", index)


def with_layer_named(level: Document, index: int, name: str) -> Document:
    """Raises `ValueError`."""
    names = layer_names(level)
    if not name or name in names[:index] + names[index + 1 :]:
        raise ValueError(f"Another layer is called {quoted(name)}." if name else "A layer needs a name.")
    return with_value(level, ("art", "layers", index, "name"), name)


def with_layer_moved(level: Document, index: int, to: int) -> Document:
    layers = list(level["art"]["layers"])
    layers.insert(to, layers.pop(index))
    return with_value(level, ("art", "layers"), layers)


def without_layer(level: Document, index: int) -> Document:
    """With the last one goes the record of what they depicted."""
    level = with_value(level, ("art", "layers", index), ABSENT)
    if not level["art"]["layers"]:
        level = with_value(with_value(level, ("art", "layers"), ABSENT), ("art", "drawn_for"), ABSENT)
    return level
