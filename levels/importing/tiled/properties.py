"""Custom properties, with those of a class flattened to names such as `physics.solid`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from behaviours.assets.problems import BadInput, Report, quoted
from levels.importing.sources import refusal
from levels.importing.tiled.fields import Described, ProjectFields, Property, Raw, read_fields
from levels.importing.tiled.files import read_file

_DEEPEST = 30
_MOST_MEMBERS = 10_000


class Classes:
    """The classes of the Tiled project that a map is in. A map holds only the members that are set."""

    def __init__(self, path: Path, notes: Report) -> None:
        self._path, self._notes = path, notes
        self._members: dict[str, list[Property]] = {}
        self._defaults: dict[str, Raw] = {}
        for file in (file for folder in path.absolute().parents for file in _projects_in(folder)):
            try:
                project = read_fields(read_file(file, "project"), ProjectFields, file, "")
            except BadInput as error:
                notes.warn(str(file), (), f"its classes are not read: {error.problems[0].message}")
                continue
            folders = ((file.parent / folder).resolve() for folder in project.folders)
            if any(map(path.resolve().is_relative_to, folders)):
                self._members = {one.name: one.members for one in project.types}
                break

    def values(self, fields: Described) -> Raw:
        """Those that it sets itself."""
        if isinstance(fields.properties, list):
            return self._flattened(fields.properties, 0)
        return self._flattened(
            [Property(name, value=one) for name, one in (fields.properties or {}).items()], 0
        )

    def defaults(self, kind: str, depth: int = 0) -> Raw:
        """Without 0 and empty text, which is what a member holds that nobody has given a default."""
        if kind not in self._defaults:
            found = self._flattened(self._members.get(kind, []), depth + 1)
            self._defaults[kind] = {name: one for name, one in found.items() if one or one is False}
        return self._defaults[kind]

    def _flattened(self, properties: list[Property], depth: int) -> Raw:
        values: Raw = {}
        for one in properties:
            value = self._value(one, depth)
            if isinstance(value, dict):
                values |= {f"{one.name}.{name}": member for name, member in value.items()}
            else:
                values[one.name] = value
            if len(values) > _MOST_MEMBERS:
                raise refusal(self._path, "", f"something has properties past the limit of {_MOST_MEMBERS:,}")
        return values

    def _value(self, one: Property, depth: int) -> Any:
        if depth > _DEEPEST:
            raise refusal(self._path, f"property {quoted(one.name)}", "it is nested too deeply")
        if isinstance(one.value, list):
            return [self._value(_item(one.name, item), depth + 1) for item in one.value]
        if not isinstance(one.value, dict):
            return one.value == "true" if one.type == "bool" and isinstance(one.value, str) else one.value
        kind = one.propertytype or one.project_type
        if kind and kind not in self._members:
            message = (
                f"no Tiled project round the map has the class {quoted(kind)}, so its defaults are not known"
            )
            self._notes.warn(str(self._path), (), message)
        members = [Property(name, value=value) for name, value in one.value.items()]
        return self.defaults(kind, depth) | self._flattened(members, depth + 1)


def _projects_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.tiled-project"))


def _item(name: str, item: Any) -> Property:
    """An item has its type with it, except in the format from before Tiled 1.2."""
    if isinstance(item, dict) and {"type", "value"} <= item.keys():
        return Property(name, str(item["type"]), item["value"], str(item.get("propertytype", "")))
    return Property(name, value=item)


def flags(values: Raw) -> Iterator[tuple[str, object]]:
    """Each value that could mark a wall. Text in a list, as in `tags`, is a flag that is on."""
    for name, value in values.items():
        if not isinstance(value, list):
            yield name, value
            continue
        for item in value:
            if isinstance(item, dict):
                yield from flags({f"{name}.{member}": one for member, one in item.items()})
            else:
                yield from flags({f"{name}.{item}": True} if isinstance(item, str) else {name: item})


def full_name(values: Raw, name: str) -> str:
    """That property, or else a class's member of that name."""
    return name if name in values else next((one for one in values if one.endswith(f".{name}")), name)


def items_of(values: Raw, name: str) -> list[Any]:
    """Its one value, or all of them if it is a list."""
    value = values.get(full_name(values, name), [])
    return value if isinstance(value, list) else [value]


def value_of(values: Raw, name: str, default: Any = "") -> Any:
    """A list of one stands for its item. Any other gives the default."""
    items = items_of(values, name)
    return items[0] if len(items) == 1 and not isinstance(items[0], list | dict) else default
