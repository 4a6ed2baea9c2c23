"""What the inspector calls a field, and how a sentence shows its values."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from behaviours.assets.fields import type_info, unwrapped
from behaviours.assets.kinds import TREE
from behaviours.assets.wording import shortened
from behaviours.engine.declaring import bound_key
from behaviours.projects.placements import Placement
from behaviours.trees.document import TreeFile
from runtime.project import settings
from runtime.project.project import Project
from runtime.versioning.parts import ABSENT, same

_MOST_LETTERS = 90
_CONTEXT = 25


class Field(NamedTuple):
    """What is known of one place in a document."""

    label: str = ""
    kind: inspect.Type | None = None
    default: Any = ABSENT
    unit: str = ""
    choices: Mapping[Any, str] = {}

    @property
    def holds_named(self) -> bool:
        """Whether its fields are names that the user chose, as those of `keys` are."""
        return isinstance(self.kind, inspect.DictType) and not isinstance(
            self.kind.value_type, inspect.AnyType
        )

    def inside(self, step: str | int) -> "Field":
        kind = self.kind
        if isinstance(kind, inspect.StructType):
            for one in kind.fields:
                if one.encode_name == step:
                    return _field(label_of(step), one.type, _default_of(one))
        elif isinstance(kind, inspect.DictType):
            return _field(str(step), kind.value_type)
        elif isinstance(kind, inspect.ListType | inspect.VarTupleType):
            return _field("", kind.item_type)
        return Field(label_of(step))

    def words(self, value: Any) -> str:
        if isinstance(value, str) and value in self.choices:
            return self.choices[value]
        is_number = type(value) in (int, float)
        return value_words(value) + (f" {self.unit}".replace(" °", "°") if self.unit and is_number else "")

    def is_default(self, value: Any) -> bool:
        return self.default is not ABSENT and same(value, self.default)


def field_of_file(project: Project, file: str) -> Field:
    if file == settings.FILE or TREE.holds(file):
        return _field("", type_info(TreeFile if TREE.holds(file) else project.settings_type))
    struct = project.library.kind_of(file).struct
    return _field("", type_info(struct(project))) if struct else Field()


def field_of_agent(project: Project, name: str) -> Field:
    """A placed agent has its own fields, and can set any of its archetype's."""
    struct = Placement if name in Placement.__struct_fields__ else project.archetype_type
    return _field("", type_info(struct)).inside(name)


def label_of(name: object) -> str:
    return str(name).replace("_", " ")


def in_sentence(label: str) -> str:
    """A label without its capital, unless that starts such as "HUD"."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def singular(label: str) -> str:
    irregular = {"expect": "expectation", "that": "fact", "points": "waypoint", "legend": "kind of tile"}
    return irregular.get(label) or (f"{label[:-3]}y" if label.endswith("ies") else label.removesuffix("s"))


def value_words(value: Any) -> str:
    """Numbers are exact, since two that are rounded could read alike."""
    if value is None or value is ABSENT or value in ([], {}):
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    if isinstance(value, str):
        return value if value.split() == [value] else f"“{value}”" if value else "empty"
    if isinstance(value, list | tuple):
        is_point = len(value) == 2 and all(type(one) in (int, float) for one in value)
        return ("({})" if is_point else "[{}]").format(", ".join(map(value_words, value)))
    if (key := bound_key(value)) is not None:
        return f"the key {key}"
    return f"({summary(value)})"


def summary(fields: Mapping[str, Any]) -> str:
    return ", ".join(
        value_words(one) if name == "type" else f"{label_of(name)} {value_words(one)}"
        for name, one in fields.items()
    )


def short(text: str) -> str:
    return shortened(text, _MOST_LETTERS)


def arrow(before: str, after: str, values: tuple[Any, Any] | None = None) -> str:
    """Long texts are cut to where they start to differ. `values` are shown as JSON if the words are alike."""
    if before == after and values:
        before, after = ("none" if one is ABSENT else json.dumps(one, ensure_ascii=False) for one in values)
    if max(len(before), len(after)) > _MOST_LETTERS:
        pairs = enumerate(zip(before, after, strict=False))
        start = (
            next((at for at, (one, other) in pairs if one != other), min(len(before), len(after))) - _CONTEXT
        )
        if start > 0:
            before, after = f"…{before[start:]}", f"…{after[start:]}"
    return f"{short(before)} → {short(after)}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def _field(label: str, kind: inspect.Type, default: Any = ABSENT) -> Field:
    plain, _, notes = unwrapped(kind)
    if isinstance(kind, inspect.UnionType):  # Such as a point, or a waypoint with more fields.
        plain = next((one for one in kind.types if isinstance(one, inspect.StructType)), plain)
    own = in_sentence(notes.get("label", "")) if label else ""
    return Field(own or label, plain, default, notes.get("unit", ""), notes.get("choice_labels", {}))


def _default_of(field: inspect.Field) -> Any:
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return ABSENT if default is msgspec.NODEFAULT else as_json(default)


def as_json(default: Any) -> Any:
    with suppress(TypeError):
        return msgspec.json.decode(msgspec.json.encode(default))
    return ABSENT
