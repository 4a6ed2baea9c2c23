"""Works out what an agent is: its archetype with overrides, its tree, its starting keys."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.library import Library, asset_name
from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.assets.wording import listed
from behaviours.engine.plan import TreePlan
from behaviours.expressions.functions import Function
from behaviours.keys.declarations import KeySpec, describe
from behaviours.keys.types import NUMBERS, ValueType
from behaviours.nodes.composites.slot import Slot
from behaviours.projects.archetypes import Archetype, merged
from behaviours.projects.placements import PlacedAgent
from behaviours.senses.bindings import Binding, bindings_in, number_at, unbound, with_number
from behaviours.senses.declaring import senses_in

# One source of an agent's fields: its file, the place there, and the fields.
Layer = tuple[str, Place, Document]


class AgentSpec(msgspec.Struct, frozen=True):
    """All that an agent is, apart from where it is placed."""

    archetype: Archetype
    plan: TreePlan | None
    keys: dict[str, Any]
    lineage: tuple[str, ...]  # The names of its archetype and of those that it extends.
    assets: dict[str, dict[str, Any]]  # Those that its archetype lists, by their kind's folder and name.
    # The senses' numbers that follow keys. The archetype has each as its key starts.
    bindings: tuple[Binding, ...] = ()


class Assets(Protocol):
    """What a spec is built from: a project as Skulk's world or a game has loaded it."""

    @property
    def library(self) -> Library: ...
    @property
    def functions(self) -> Mapping[str, Function]: ...
    @property
    def archetype_type(self) -> type[Archetype]: ...
    @property
    def archetype_file(self) -> type[Archetype]: ...
    def plan(
        self, name: str, report: Report, file: str, place: Place, slots: tuple[tuple[str, str], ...]
    ) -> TreePlan | None: ...


def check_keys_agree(plans: Sequence[TreePlan], project: Assets, report: Report) -> None:
    """Team and world keys of one name are one key, so all their declarations must agree."""
    first: dict[tuple[str, str], tuple[KeySpec, str]] = {}
    for plan in plans:
        for spec in plan.keys.values():
            if spec.scope == "agent":
                continue
            other, tree = first.setdefault((spec.scope, spec.name), (spec, plan.name))
            if other.kind != spec.kind:
                message = f"it is {describe(spec)} here, but {describe(other)} in the tree {quoted(tree)}"
            elif other.default != spec.default and other.default is not spec.default:
                message = f"this shared key starts at {quoted(other.default)} in the tree {quoted(tree)}"
                message += f", but at {quoted(spec.default)} here; declare it once, in a blackboard"
            elif other.expires != spec.expires:
                message = f"this shared trigger expires after another time in the tree {quoted(tree)}"
            else:
                continue
            report.error(project.library.file("trees", plan.name), ("keys", spec.name), message)


class BaseSpecBuilder:
    """The builder of agents' specs from their archetypes and overrides.

    `entities` are the ids that an actor key may start with; None allows any.
    """

    def __init__(self, project: Assets, report: Report, entities: Collection[str] | None = None) -> None:
        self._project = project
        self._report = report
        self._entities = entities
        self._specs: dict[tuple[str | None, str], AgentSpec | None] = {}
        self._lineages: dict[str, list[Layer] | None] = {}

    def spec(self, agent: PlacedAgent, file: str) -> AgentSpec | None:
        name, overrides = agent.placement.archetype, agent.overrides
        alike = name, json.dumps(overrides) if overrides else ""
        if alike not in self._specs:
            layers = [] if name is None else self.layers(name, file, (*agent.place, "archetype"))
            valid = self._read(overrides, self._project.archetype_type, file, agent.place, self._report)
            own = (file, agent.place, overrides)
            self._specs[alike] = self.combine([*layers, own]) if valid and layers is not None else None
        return self._specs[alike]

    def layers(self, name: str, file: str, place: Place) -> list[Layer] | None:
        """An archetype and those that it extends, the furthest first; None after an error."""
        if name not in self._lineages:
            found = Report()
            chain = list(self._project.library.lineage("archetypes", name, file, place, found))
            for own_file, document in chain:
                self._read(document, self._project.archetype_file, own_file, (), found)
            self._report.add(*found.problems)
            self._lineages[name] = None if found.errors else [(own, (), document) for own, document in chain]
        return self._lineages[name]

    def _read(self, fields: Document, kind: type[Archetype], file: str, place: Place, report: Report) -> bool:
        """Whether the fields are valid."""
        raise NotImplementedError

    def _assets(self, archetype: Archetype, layers: Sequence[Layer]) -> dict[str, dict[str, Any]]:
        return {}

    def _given(self, archetype: Archetype, layers: Sequence[Layer], report: Report) -> list[tuple[str, str]]:
        """The children that features give to its nodes, as slots."""
        return []

    def combine(self, layers: Sequence[Layer]) -> AgentSpec | None:
        fields: Document = {}
        for _, _, layer in layers:
            fields = merged(fields, layer)
        struct = self._project.archetype_type
        archetype, bindings = msgspec.convert(unbound(fields, struct), struct), bindings_in(fields, struct)
        plan = None
        if archetype.tree is not None:
            plan = self._plan(archetype.tree, archetype, layers)
            if plan is None:
                return None
        declared = {label: spec for label, spec in plan.keys.items() if spec.is_declared} if plan else {}
        keys = self._starting_keys(archetype, declared, layers)
        bindings = [one for one in bindings if self._can_bind(one, archetype, declared, layers)]
        for one in bindings:
            start = one.usable(keys.get(one.key, declared[one.key].default), number_at(archetype, one.path))
            archetype = with_number(archetype, one.path, start)
        for name in senses_in(struct):
            if sense := getattr(archetype, name):
                for path, fault in sense.setting_faults(plan and plan.keys, self._project.functions):
                    self._report.error(*origin(layers, name, *path), fault)
        if plan:
            self._check_writes(archetype, declared, layers)
        lineage = tuple(
            asset_name(file)
            for file, _, _ in layers
            if self._project.library.kind_of("archetypes").holds(file)
        )
        return AgentSpec(archetype, plan, keys, lineage, self._assets(archetype, layers), tuple(bindings))

    def _can_bind(
        self, binding: Binding, archetype: Archetype, declared: dict[str, KeySpec], layers: Sequence[Layer]
    ) -> bool:
        if (key := declared.get(binding.key)) is None:
            fault = _unknown_key(archetype, binding.key, declared)
        elif key.is_trigger or key.type.name not in NUMBERS:
            fault = f"needs a key that holds a number, but {quoted(binding.key)} is {describe(key)}"
        else:
            return True
        self._report.error(*origin(layers, *binding.path), fault)
        return False

    def _plan(self, tree: str, archetype: Archetype, layers: Sequence[Layer]) -> TreePlan | None:
        slots, found = archetype.slots, Report()
        given = self._given(archetype, layers, found)
        self._report.add(*found.problems)
        filled, library = {slot: name for slot, name in sorted(slots.items()) if name}, self._project.library
        there = [
            library.follow("trees", name, *origin(layers, "slots", slot), self._report)
            for slot, name in filled.items()
        ]
        if None in there or found.errors:
            return None
        plan = self._project.plan(tree, self._report, *origin(layers, "tree"), (*filled.items(), *given))
        if plan:
            for slot in filled:
                if plan and slot not in (known := slot_names(plan)):
                    self._report.warn(
                        *origin(layers, "slots", slot), unknown(f"slot of the tree {tree}", slot, known)
                    )
        return plan

    def _check_writes(
        self, archetype: Archetype, declared: dict[str, KeySpec], layers: Sequence[Layer]
    ) -> None:
        for sense, field, name, kind, choices, of in archetype.writes:
            where = origin(layers, sense, "writes", field)
            if name not in declared:
                self._report.error(*where, unknown(f"key of the tree {archetype.tree}", name, declared))
            elif getattr(archetype, sense).writes_often and declared[name].is_trigger:
                self._report.error(*where, f"{quoted(name)} is a trigger, which every look would fire")
            elif declared[name].type.name == kind == "enum" and len(declared[name].type.values) < len(
                choices
            ):
                self._report.error(
                    *where, f"{quoted(name)} needs {len(choices)} choices: for {listed(choices)}"
                )
            elif declared[name].type.name == kind == "list" and declared[name].type.of != ValueType(of):
                self._report.error(
                    *where, f"needs a list of {of}s, but {quoted(name)} is a {declared[name].type}"
                )
            elif declared[name].type.name != kind:
                message = f"needs a key of type {kind}, but {quoted(name)} is of type {declared[name].type}"
                self._report.error(*where, message)

    def _starting_keys(
        self, archetype: Archetype, declared: dict[str, KeySpec], layers: Sequence[Layer]
    ) -> dict[str, Any]:
        values = {}
        for name, raw in archetype.keys.items():
            try:
                if name not in declared:
                    raise ValueError(_unknown_key(archetype, name, declared))
                if declared[name].is_trigger:
                    raise ValueError("a trigger has no starting value")
                values[name] = value = declared[name].type.coerce(raw)
                is_actor = declared[name].type.name == "actor" and value is not None
                if is_actor and self._entities is not None and value not in self._entities:
                    raise ValueError(unknown("entity", value, sorted(self._entities)))
            except ValueError as error:
                self._report.error(*origin(layers, "keys", name), str(error))
        return values


def _unknown_key(archetype: Archetype, name: str, declared: dict[str, KeySpec]) -> str:
    whose = f"of the tree {archetype.tree}" if archetype.tree else "(the agent has no tree)"
    return unknown(f"key {whose}", name, declared)


def slot_names(plan: TreePlan) -> list[str]:
    return list(dict.fromkeys(part.values["slot"] for part in plan.parts.values() if part.cls is Slot))


def origin(layers: Sequence[Layer], *path: str) -> tuple[str, Place]:
    """The file and place of the last layer that sets a field."""
    for file, place, fields in reversed(layers):
        value: Any = fields
        for step in path:
            value = value.get(step, ...) if isinstance(value, dict) else ...
        if value is not ...:
            return file, (*place, *path)
    return layers[-1][0], layers[-1][1]
