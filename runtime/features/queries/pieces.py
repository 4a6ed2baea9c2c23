"""What generators and tests have in common: one struct declares the fields, the words and the work."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, TypeVar, get_args

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import number
from behaviours.assets.reserved_names import QUERY_STEPS
from runtime.features.queries.contexts import QueryContext
from runtime.plugins.discovery import classes_of

if TYPE_CHECKING:
    from runtime.project.project import Project


def metres(description: str, least: float = 0, most: float = 4096) -> Meta:
    return number(description, "m", least, most)


class Piece(msgspec.Struct, frozen=True, kw_only=True, tag_field="type"):
    """The base of a query's generators and tests."""

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def summary(cls) -> str:
        return " ".join((cls.__doc__ or "").split("\n\n")[0].replace("`", "").split())

    @classmethod
    def load_fault(cls) -> str:
        """Why a project cannot have this class, or ""."""
        if cls.type_name() in QUERY_STEPS:
            return f"there is a generator or a test called {cls.type_name()} already; rename this one"
        required = [field.name for field in msgspec.structs.fields(cls) if field.required]
        return f"{required[0]} needs a default" if required else ""

    def contexts(self) -> Iterator[tuple[str, QueryContext]]:
        """Each context that it uses, after its field's name in the file."""
        for name, attribute in context_fields(type(self)).items():
            if (context := getattr(self, attribute)) is not None:
                yield name, context

    def faults(self) -> Iterator[tuple[str, str]]:
        """Errors in how its fields go together, as (field, cause)."""
        return iter(())

    def doubts(self) -> Iterator[tuple[str, str]]:
        """What is allowed but probably not meant, as (field, cause)."""
        return iter(())


P = TypeVar("P", bound=Piece)


@cache
def context_fields(kind: type[Piece]) -> dict[str, str]:
    """The attribute of each field that is a context, by its name in the file."""
    return {
        field.encode_name: field.name
        for field in msgspec.structs.fields(kind)
        if any(isinstance(note, Meta) and "context" in (note.extra or {}) for note in get_args(field.type))
    }


def piece_types(package: str, base: type[P], project: Project | None) -> dict[str, type[P]]:
    """Those in that module or package of any feature, and the project's own, by the name that files use."""
    own = project.own(base) if project else ()
    return _built_in(package, base) | {cls.type_name(): cls for cls in own}


@cache
def _built_in(package: str, base: type[P]) -> dict[str, type[P]]:
    return {cls.type_name(): cls for cls in classes_of(package, base)}
