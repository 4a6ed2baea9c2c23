"""Takes any JSON apart: objects by field, lists of objects by their items' ids, and grids by cell."""

from typing import Any

from behaviours.assets.layouts import FieldPath, Layout
from runtime.versioning.grids import Grid, PictureGrid, RaggedGrid
from runtime.versioning.matching import matched_keys, new_key
from runtime.versioning.parts import Items, Mark, NewKeys, value_at, without


def split(value: Any, layout: Layout, path: FieldPath, like: Any) -> Any:
    """`like` is the same value in another version, already split, whose keys matching items take."""
    if isinstance(value, dict):
        old = like if isinstance(like, dict) else {}
        return {
            name: split(one, layout, (*path, name), old.get(name)) if isinstance(one, dict | list) else one
            for name, one in value.items()
        }
    if not isinstance(value, list):
        return value
    if path in layout.grids and all(isinstance(row, str) for row in value):
        return Grid(tuple(value), layout.grids[path])
    if path in layout.ragged_grids and all(isinstance(row, str) for row in value):
        return RaggedGrid(tuple(value), " ")
    if path in layout.picture_grids and all(isinstance(row, str) for row in value):
        return PictureGrid(tuple(value), ".")
    if value and all(isinstance(item, dict | list) for item in value):
        return _items(value, layout, (*path, "*"), like if isinstance(like, Items) else None)
    return value


def joined(value: Any) -> Any:
    """The JSON that it was split from."""
    if isinstance(value, Items):
        return [joined(item) for item in value.values()]
    if isinstance(value, dict):
        return {name: joined(one) for name, one in value.items() if not isinstance(one, Mark)}
    return list(value.rows) if isinstance(value, Grid) else value


def id_field(item: Any) -> str:
    """The field by which an item of a list is known, or ""."""
    if isinstance(item, dict):
        for field in ("id", "name"):
            if isinstance(item.get(field), str) and item[field]:
                return field
    return ""


def _named(item: Any) -> tuple[str | None, Any]:
    field = id_field(item)
    return (item[field], without(item, field)) if field else (None, item)


def _items(values: list[Any], layout: Layout, path: FieldPath, like: Items | None) -> Items:
    names, bare = zip(*map(_named, values), strict=True)
    old = {key: _named(joined(item)) for key, item in (like or {}).items()}
    items, taken = Items(), NewKeys(old)
    for index, key in enumerate(matched_keys(names, bare, old) if old else [None] * len(values)):
        if key is None:
            key = taken.like(names[index] or new_key(values[index]))
        items[key] = split(values[index], layout, path, value_at(like, (key,)))
        items.places[key] = (index,)
    return items
