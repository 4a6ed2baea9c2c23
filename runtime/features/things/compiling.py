"""Checks a kind of thing, and compiles its expressions."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.assets.wording import titled
from behaviours.bodies.interface import Dulled
from behaviours.expressions.compiling import Expression, Purpose, compile_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import OWN_KEYS, KeySpec, declare
from behaviours.keys.types import ValueType
from behaviours.projects.archetypes import merged
from behaviours.projects.specs import Layer, origin
from runtime.features.things.assets import THING
from runtime.features.things.document import StateLook, ThingKind, Use
from runtime.project.project import Project

ITSELF = KeySpec("thing", ValueType("actor"), None)  # What a use's expressions call the thing.


class CompiledUse(NamedTuple):
    """A use, with its expressions compiled. One that is left empty is None."""

    name: str
    fields: Use
    when: Expression | None
    requires: Expression | None
    effects: Expression | None
    on_leaving: Expression | None

    @property
    def prompt(self) -> str:
        return self.fields.prompt or titled(self.name)

    def dulling(self, thing: str) -> Dulled | None:
        """What it does to the senses of one who stays."""
        blinds, hearing = self.fields.blinds, self.fields.hearing
        return (
            Dulled(f"it was using {thing} ({self.name})", blinds, hearing) if blinds or hearing < 1 else None
        )


class CompiledKind(NamedTuple):
    """A kind of thing that has no errors, with all that it inherits."""

    name: str
    fields: ThingKind
    layers: list[Layer]
    keys: dict[str, KeySpec]
    user_keys: dict[str, KeySpec]
    uses: dict[str, CompiledUse]
    looks: list[tuple[Expression | None, StateLook]]
    blocks_when: Expression | None

    @property
    def tags(self) -> tuple[str, ...]:
        return self.fields.tags

    @property
    def ways_through(self) -> list[CompiledUse]:
        return [use for use in self.uses.values() if use.fields.clears_the_way]


def kind_named(
    project: Project, name: str, report: Report, file: str = "", place: Place = ()
) -> CompiledKind | None:
    """None after an error. `file` and `place` say who asked for it."""
    if project.library.follow(THING.folder, name, file, place, report) is None:
        return None
    return project.derived(
        (THING.folder, name), lambda found: _compile(project, name, found), THING.holds, report
    )


def state_test(project: Project, kind: CompiledKind, source: str) -> Expression:
    """A condition on a thing's own keys. Raises `ExpressionError`."""
    test = compile_expression(source, "condition", kind.keys, project.functions)
    if test.asks:
        raise ExpressionError("it can read only the thing's own keys", 0, len(source))
    return test


def use_scope(keys: Mapping[str, KeySpec], user_keys: Mapping[str, KeySpec]) -> dict[str, KeySpec]:
    """All that a use's expressions can name."""
    return {**OWN_KEYS, ITSELF.label: ITSELF, **user_keys, **keys}


def _compile(project: Project, name: str, report: Report) -> CompiledKind | None:
    chain = project.library.lineage(THING.folder, name, project.library.file(THING.folder, name), (), report)
    layers: list[Layer] = [(file, (), document) for file, document in chain]
    whole: Document = {}
    keys: dict[str, KeySpec] = {}
    user_keys: dict[str, KeySpec] = {}
    for file, _, document in layers:
        if own := read_struct(document, ThingKind, file, (), report):
            declare(keys, own.keys, file, report)
            found = Report()
            declare(user_keys, own.user_keys, file, found)
            report.add(*(replace(one, place=("user_keys", *one.place[1:])) for one in found.problems))
        whole = merged(whole, document)
    if report.errors:
        return None
    fields = msgspec.convert(whole, ThingKind)
    kind = CompiledKind(asset_name(layers[-1][0]), fields, layers, keys, user_keys, {}, [], None)

    def compiled(source: str, purpose: Purpose | None, *path: Any) -> Expression | None:
        if not source.strip():
            return None
        try:
            if purpose is None:
                return state_test(project, kind, source)
            found = compile_expression(source, purpose, use_scope(keys, user_keys), project.functions)
            if ITSELF.label in found.writes:
                raise ExpressionError('the key "thing" is read-only', 0, len(source))
            return found
        except ExpressionError as error:
            report.error(*place_of(kind, *path), str(error))
            return None

    for own_name, use in fields.uses.items():
        tests = (
            compiled(getattr(use, one), "condition", "uses", own_name, one) for one in ("when", "requires")
        )
        scripts = (
            compiled(getattr(use, one), "script", "uses", own_name, one) for one in ("effects", "on_leaving")
        )
        kind.uses[own_name] = CompiledUse(own_name, use, *tests, *scripts)
    kind.looks.extend(
        (compiled(look.when, None, "looks", index, "when"), look) for index, look in enumerate(fields.looks)
    )
    if fields.blocks:
        kind = kind._replace(blocks_when=compiled(fields.blocks.when, None, "blocks", "when"))
    for path, message in _faults(kind):
        report.error(*place_of(kind, *path), message)
    return None if report.errors else kind


def place_of(kind: CompiledKind, *path: Any) -> tuple[str, Place]:
    """The file that sets a field, of the kind or of one that it extends, and the place there."""
    named = next((at for at, step in enumerate(path) if isinstance(step, int)), len(path))
    return origin(kind.layers, *path[:named])[0], path


def _faults(kind: CompiledKind) -> Iterator[tuple[Place, str]]:
    for name, spec in kind.keys.items():
        if spec.scope != "agent":
            yield ("keys", name, "scope"), 'each thing has its own; declare a shared key under "user_keys"'
        if spec.is_trigger:
            yield ("keys", name, "type"), "a thing's key cannot be a trigger; count with an int"
        if name in kind.user_keys:
            yield ("user_keys", name), f"the thing has a key called {quoted(name)} too"
    for group, declared in (("keys", kind.keys), ("user_keys", kind.user_keys)):
        if ITSELF.label in declared:
            yield (group, ITSELF.label), "that is what a use calls the thing itself; choose another name"
    texts = [name for name, spec in kind.keys.items() if spec.type.name in ("string", "enum")]
    for name, use in kind.fields.uses.items():
        for field in ("gives", "takes"):
            if (key := getattr(use, field)) and key not in texts:
                yield ("uses", name, field), unknown("text key", key, texts)
        if use.undone_by and use.undone_by not in kind.uses:
            yield ("uses", name, "undone_by"), unknown("use", use.undone_by, kind.uses)
