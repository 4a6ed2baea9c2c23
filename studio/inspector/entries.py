"""The rows of an object whose entries are named and inherited one by one, such as an agent's cones."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

import msgspec

from behaviours.assets.problems import quoted
from behaviours.projects.archetypes import merged
from runtime.names.naming import as_object
from studio.documents.changes import ABSENT
from studio.inspector.document_fields import Fields, summary_of_struct
from studio.inspector.rows import Button, Editor, Row


def entry_names(entries: Fields) -> list[str]:
    return [name for name, entry in merged(entries.inherited, entries.own).items() if isinstance(entry, dict)]


def entry_adder(entries: Fields, text: str, struct: type[msgspec.Struct], press: Callable[[], None]) -> Row:
    tip = summary_of_struct(struct)
    return Row(
        entries.place,
        text,
        Editor("button"),
        tip=tip,
        button=Button("plus", tip, press),
        field=str(entries.place[-1]),
    )


def entry_rows(
    entries: Fields,
    name: str,
    title: str,
    struct: type[msgspec.Struct],
    rename: Callable[[str], None] | None,
    editors: Mapping[str, Editor] = {},
    shown: tuple[str, ...] = (),
    binds: bool = True,
) -> Iterator[Row]:
    """The section of one of them. One that is inherited is taken away by a null."""
    remove = partial(
        entries.set, name, None if as_object(entries.inherited).get(name) is not None else ABSENT
    )
    own, field = replace(entries.inside(name), binds=binds), f"{entries.place[-1]}.{name}"
    button = Button("close", f"{title}: take away", remove)
    yield Row(own.place, title, Editor("heading"), tip=summary_of_struct(struct), button=button, field=field)

    def take_name(new: str) -> None:
        if not new or new in entry_names(entries):
            raise ValueError(f"There is one called {quoted(new)} already." if new else "Type a name.")
        assert rename is not None
        rename(new)

    if rename:
        yield Row((*own.place, "name"), "Name", Editor("text"), name, take_name, tone="dim")
    yield from own.rows(struct, shown, editors)
