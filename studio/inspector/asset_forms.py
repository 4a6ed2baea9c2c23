"""The forms of archetypes, placed agents, waypoints and whole assets, made from their structs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import msgspec
from msgspec import inspect

from behaviours.assets.fields import unwrapped
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType
from behaviours.trees.compiler import declared_keys
from levels.document import PatrolFields, Placement, Waypoint
from runtime.features.combat.abilities import ONLY_FOR, Ability
from runtime.features.combat.assets import ABILITY
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.archetype_fields import Creature
from runtime.features.rpg.project_fields import RpgField
from runtime.plugins.senses import writes_of
from runtime.project.archetypes import Archetype, ArchetypeFile, merged
from runtime.project.asset_kinds import LEVEL
from runtime.project.loading import slot_names
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.mission_edits import id_renamed, ids_of
from studio.documents.workspace import Workspace
from studio.inspector.new_key import offering_new_key
from studio.inspector.rows import Button, Editor, Form, Row, choice, editor_for, words

_FOREMOST = ("team", "tree", "player", "speed", "health", "abilities")  # The senses come next.
_SENSE_TITLES = {"damage": "sense of damage", "touch": "sense of touch"}


@dataclass
class Fields:
    """An object in a document, whose missing fields come from `inherited` and then from defaults."""

    workspace: Workspace
    file: str
    place: Place
    inherited: Document = field(default_factory=dict)
    keys: Mapping[str, KeySpec] = field(default_factory=dict)
    tree: str = ""  # The file that has those keys.

    @property
    def own(self) -> Document:
        own = value_at(self.workspace.document(self.file), self.place)
        return own if isinstance(own, dict) else {}

    def inside(self, name: str) -> "Fields":
        inherited = self.inherited.get(name)
        return replace(
            self, place=(*self.place, name), inherited=inherited if isinstance(inherited, dict) else {}
        )

    def set(self, name: str, value: Any) -> None:
        if name == "id" and len(self.place) == 2 and LEVEL.holds(self.file):
            self._set_id("" if value is ABSENT else value)
            return
        verb = "Reset" if value is ABSENT else "Change"
        self.workspace.set_value(f"{verb} {words(name).lower()}", self.file, (*self.place, name), value)

    def _set_id(self, new: str) -> None:
        self.workspace.edit("Change id", id_renamed(self.workspace.project, self.file, self.place, new))

    def row(self, name: str, editor: Editor, default: Any, tip: str = "", resets: bool = True) -> Row:
        is_own = name in self.own
        reset = Button(
            "restore", "Go back to the inherited or default value", partial(self.set, name, ABSENT)
        )
        value = self.own[name] if is_own else self.inherited.get(name, default)
        button = reset if is_own and resets else None
        return Row(
            (*self.place, name),
            words(name),
            editor,
            value,
            partial(self.set, name),
            tip,
            "" if is_own else "dim",
            button,
        )

    def switch(self, name: str) -> Row:
        """A heading with a button that adds an object of fields, or takes it away."""
        if isinstance(self.own.get(name), dict):
            title, button = (
                words(name),
                Button("close", f"Take away the {name}", partial(self.set, name, ABSENT)),
            )
        else:
            title, button = f"No {name}", Button("plus", f"Add {name}", partial(self.set, name, {}))
        return Row((*self.place, name), title, Editor("heading"), button=button)

    def rows(self, struct: type[msgspec.Struct], names: Sequence[str] = ()) -> Iterator[Row]:
        """A row for each named field; by default, for all that hold a plain value."""
        info = inspect.type_info(struct)
        assert isinstance(info, inspect.StructType)
        by_name = {one.name: one for one in info.fields}
        for one in [by_name[name] for name in names] or info.fields:
            kind, nullable, notes = unwrapped(one.type)
            if editor := self._editor(kind, nullable, notes):
                default = None if one.required else one.default
                row = self.row(one.name, editor, default, notes.get("description", ""), not one.required)
                if "key" in notes:
                    row = offering_new_key(row, self.workspace, self.tree, [ValueType(notes["key"])])
                yield row

    def _editor(self, kind: inspect.Type, nullable: bool, notes: Mapping[str, Any]) -> Editor | None:
        if notes.get("names") == "patrols":
            patrols = self.workspace.document(self.file).get("patrols")
            return choice(patrols if isinstance(patrols, dict) else (), nullable)
        if notes.get("names") in ("zones", "things"):
            return choice(filter(None, ids_of(self.workspace.document(self.file), notes["names"])), nullable)
        if "names" in notes:
            library = self.workspace.project.library
            others = (
                name
                for name in library.names(notes["names"])
                if library.file(notes["names"], name) != self.file
            )
            return choice(others, nullable)
        if "key" in notes:
            return choice(
                (name for name, spec in self.keys.items() if spec.type.name == notes["key"]), nullable
            )
        if isinstance(kind, inspect.FloatType):
            return Editor("number", notes.get("unit", ""), kind.ge, kind.le, nullable)
        if isinstance(kind, inspect.IntType):
            return Editor("whole", "", kind.ge, kind.le, nullable)
        if isinstance(kind, inspect.LiteralType):
            return choice((str(value) for value in kind.values if "-" not in str(value)), nullable)
        plain: dict[type, Editor] = {
            inspect.BoolType: Editor("flag"),
            inspect.StrType: Editor("text", nullable=nullable),
            inspect.TupleType: Editor("point"),
            inspect.VarTupleType: Editor("words"),
        }
        return plain.get(type(kind))


def archetype_form(workspace: Workspace, file: str) -> Form:
    fields = Fields(workspace, file, (), _inherited(workspace, workspace.document(file).get("extends")))
    rows = [*fields.rows(ArchetypeFile, ["extends"]), *_agent_rows(fields)]
    return Form(
        asset_name(file), "account", "accent", "An archetype. Dim values are inherited or defaults.", rows
    )


def placement_form(workspace: Workspace, file: str, place: Place, beneath: Document | None = None) -> Form:
    """`beneath` is a level's placement that this one changes."""
    own = Fields(workspace, file, place, beneath or {})
    archetype = _inherited(workspace, (own.inherited | own.own).get("archetype"))
    fields = replace(own, inherited=merged(archetype, own.inherited))
    placed = (
        replace(row, button=None)
        for row in own.rows(Placement, ["id", "archetype", "patrol", "at", "facing"])
    )
    summary = "A placed agent. A change here overrides its archetype."
    return Form(
        str(own.own.get("id", "agent")), "account", "failure", summary, [*placed, *_agent_rows(fields)]
    )


def waypoint_form(workspace: Workspace, file: str, place: Place) -> Form:
    point = value_at(workspace.document(file), place)
    whole: Document = point if isinstance(point, dict) else {"at": point}

    def change(name: str, value: Any) -> None:
        is_default = value is None or (name == "wait" and value == 0)
        new = with_value(whole, (name,), ABSENT if is_default else value)
        workspace.set_value(
            f"Change waypoint's {name}", file, place, new["at"] if list(new) == ["at"] else new
        )

    rows = [
        replace(row, commit=partial(change, str(row.place[-1])), tone="", button=None)
        for row in Fields(workspace, file, place, whole).rows(Waypoint)
    ]
    rows.append(Row(place[:2], f"Patrol {place[1]}", Editor("heading")))
    rows += Fields(workspace, file, place[:2]).rows(PatrolFields, ["mode"])
    summary = "Next Waypoint does the wait and the facing."
    return Form(f"Waypoint {int(place[3]) + 1}", "map-marker", "accent", summary, rows)


def _inherited(workspace: Workspace, archetype: object) -> Document:
    fields: Document = {}
    if isinstance(archetype, str):
        for _, document in workspace.project.library.lineage("archetypes", archetype, "", (), Report()):
            fields = merged(fields, document)
    return {name: value for name, value in fields.items() if name != "extends"}


def _agent_rows(fields: Fields) -> Iterator[Row]:
    whole = merged(fields.inherited, fields.own)
    if isinstance(tree := whole.get("tree"), str):
        library = fields.workspace.project.library
        fields = replace(fields, keys=declared_keys(library, tree), tree=library.file("trees", tree))
    plain = {row.place[-1]: row for row in fields.rows(Archetype)}
    yield from (plain.pop(name) for name in _FOREMOST)
    yield from _ability_adder(fields, whole.get("abilities"))
    for sense in fields.workspace.project.senses:
        yield from _sense_rows(fields, sense, whole.get(sense))
    yield Row((*fields.place, "body"), "Body and movement", Editor("heading"))
    yield from plain.values()
    if RpgField.of(fields.workspace.project.settings(Report())).rpg:
        yield Row((*fields.place, "creature"), "Creature", Editor("heading"))
        yield from fields.inside("creature").rows(Creature)
        yield fields.inside("creature").row("stats", Editor("json"), {}, 'Its own, as in {"armour": 20}.')
    yield from _slot_rows(fields, tree, whole.get("slots"))
    if fields.keys:
        yield Row((*fields.place, "keys"), "Starting keys", Editor("heading"))
    for name, spec in fields.keys.items():
        if spec.is_trigger:
            continue
        yield replace(fields.inside("keys").row(name, editor_for(spec.type), spec.default), label=name)


def _ability_adder(fields: Fields, own: object) -> Iterator[Row]:
    has = own if isinstance(own, list) else []

    def add(name: str) -> None:
        fields.set("abilities", [*has, name])

    if others := [name for name in fields.workspace.project.library.names("abilities") if name not in has]:
        tip = "One of the project's weapons and abilities."
        yield Row((*fields.place, "add ability"), "Add ability", choice(others), None, add, tip, "dim")


def _sense_rows(fields: Fields, sense: str, own: object) -> Iterator[Row]:
    title = _SENSE_TITLES.get(sense, sense)
    if not isinstance(own, dict):
        switch = Button("plus", f"Give it {title}", partial(fields.set, sense, {}))
        yield Row((*fields.place, sense), f"No {title}", Editor("heading"), button=switch)
        return
    switch = Button("close", f"Take its {title} away", partial(fields.set, sense, None))
    yield Row((*fields.place, sense), words(title), Editor("heading"), button=switch)
    yield from fields.inside(sense).inside("writes").rows(writes_of(fields.workspace.project.senses[sense]))
    if sense == "sight":
        yield Row((*fields.place, "cone"), "Preview", Editor("cone"), own)
    yield from fields.inside(sense).rows(fields.workspace.project.senses[sense])


def ability_form(workspace: Workspace, file: str) -> Form:
    fields = Fields(workspace, file, ())
    passive = ("armour", "visibility")
    is_passive = fields.own.get("aim") == "passive"
    names = [
        name
        for name in Ability.__struct_fields__[1:]
        if (name in passive) == is_passive or name in ("title", "description", "icon", "aim")
    ]
    names = [
        name
        for name in names
        if name not in Spell.__struct_fields__ or RpgField.of(workspace.project.settings(Report())).rpg
    ]
    delivery = fields.own.get("delivery", "direct")
    names = [name for name in names if name not in ONLY_FOR or delivery in ONLY_FOR[name]]
    summary = "A weapon or an ability. An archetype lists those that it has. Dim values are defaults."
    rows = [Row(("preview",), "Preview", Editor("swing"), fields.own)] * (
        delivery == "swing" and not is_passive
    )
    return Form(asset_name(file), ABILITY.icon, "accent", summary, [*rows, *fields.rows(Ability, names)])


def _slot_rows(fields: Fields, tree: object, slots: object) -> Iterator[Row]:
    project = fields.workspace.project
    filled = slots if isinstance(slots, dict) else {}
    fillers = tuple((slot, name) for slot, name in sorted(filled.items()) if name and isinstance(name, str))
    plan = project.plan(tree, Report(), slots=fillers) if isinstance(tree, str) else None
    names = dict.fromkeys((*(slot_names(plan) if plan else ()), *filled))
    if names:
        yield Row((*fields.place, "slots"), "Slots", Editor("heading"))
    editor = choice((name for name in project.library.names("trees") if name != tree), nullable=True)
    for name in names:
        yield replace(
            fields.inside("slots").row(name, editor, None, "The tree that fills this slot."), label=name
        )
