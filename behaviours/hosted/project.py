"""Loads a designer's project for a game, and checks that the game has all that it needs."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import msgspec

from behaviours.assets.added_fields import with_fields, with_parts
from behaviours.assets.clashes import settled
from behaviours.assets.files import SCHEMA, Document, read_document
from behaviours.assets.folders import is_sheet, list_assets, namesakes, not_read
from behaviours.assets.kinds import AssetKind, is_in_subfolder
from behaviours.assets.library import Library, identity, overlaid
from behaviours.assets.problems import BadInput, Place, Problem, Report, quoted, unknown
from behaviours.embedding.loading import Tree, own_catalog
from behaviours.embedding.own_functions import own_functions
from behaviours.engine.plan import TreePlan
from behaviours.expressions.functions import FUNCTIONS, Function
from behaviours.hosted.game import ALWAYS, check_tree, lacking, needs_of_senses
from behaviours.hosted.levels import Level, known_part, read_level
from behaviours.projects.archetypes import Archetype, merged
from behaviours.projects.attitudes import Relation
from behaviours.projects.placements import PlacedAgent, Placement
from behaviours.projects.specs import AgentSpec, BaseSpecBuilder, Layer, check_keys_agree, origin
from behaviours.senses.bindings import unbound
from behaviours.senses.settings import Senses
from behaviours.trees.catalog import Catalog, body_nodes, worldless_nodes
from behaviours.trees.compiler import compile_tree

_SETTINGS = "project.json"
_ADVICE = " (to supply it, give `load_project` a class of that name in `nodes`, or a function in `functions`)"
OWN_FIELDS_ADVICE = "if your game sees to it, name it in `own_fields`"
_WithSenses = with_parts(Archetype, [Senses])
_InAFile = with_fields(
    _WithSenses, [("format", float, 1), ("extends", str | None, None), ("description", str, "")]
)


class _Settings(msgspec.Struct, frozen=True):
    start_level: str | None = None
    attitudes: tuple[Relation, ...] = ()


class _Library(Library):
    """The files of a project that a game can use."""

    kinds: ClassVar[Mapping[str, AssetKind]] = {
        **Library.kinds,
        "archetypes": AssetKind("archetypes", "archetype", "", {}),
        "levels": AssetKind("levels", "level", "", {}),
    }


class Supplied(NamedTuple):
    """What a game gives to a project."""

    game: Any  # Or its class.
    nodes: Catalog
    functions: Mapping[str, Function]
    own_fields: frozenset[str]


class Kind(NamedTuple):
    """An archetype with one agent's overrides."""

    spec: AgentSpec
    fields: Document  # All of them, merged.
    tree: AgentTree | None


def load_project(
    folder: str | os.PathLike[str],
    game: Any,
    nodes: Iterable[type] = (),
    functions: Iterable[Function] = (),
    own_fields: Iterable[str] = (),
    archetypes: Iterable[str] | None = None,
) -> Project:
    """Reads a project for a game, or for its class. Raises `BadInput` for all that the game lacks.

    `own_fields` are the fields of archetypes that the game sees to itself. All archetypes that have a tree
    are checked now, or else those in `archetypes`; any other is checked when it is first used.
    """
    own_fields = [own_fields] if isinstance(own_fields, str) else own_fields
    archetypes = [archetypes] if isinstance(archetypes, str) else archetypes
    supplied = Supplied(game, own_catalog(nodes), own_functions(functions), frozenset(own_fields))
    project, report = Project(Path(folder).absolute(), supplied), Report()
    if fault := lacking(game, ALWAYS):
        report.error(_SETTINGS, (), f"a project {fault}")
    names = (
        filter(project.has_tree, project.library.names("archetypes")) if archetypes is None else archetypes
    )
    kinds = [project.kind(name, {}, "archetypes", (), report) for name in names]
    project.check_together([kind.spec for kind in kinds if kind], report)
    report.raise_errors()
    return project


class Project:
    """A designer's project, as one game runs it. `load_project` makes one."""

    archetype_type, archetype_file = _WithSenses, _InAFile

    def __init__(self, folder: Path, supplied: Supplied, given: Mapping[str, Document | None] = {}) -> None:
        """`given` are documents in place of its files; None is one that has been deleted."""
        self.folder, self.supplied = folder, supplied
        listing = list_assets(folder, _Library.kinds.values())
        self.paths = {_SETTINGS: folder / _SETTINGS} | {file: Path(path) for file, path in listing.assets}
        self._warnings = report = Report(not_read(*pair) for pair in listing.unread.items())
        self.library = self._read(given)
        self.library.functions = self.functions = {**FUNCTIONS, **supplied.functions}
        self.library.note_on_unknown_types = _ADVICE
        self._catalog = worldless_nodes() | body_nodes() | supplied.nodes
        settings = known_part(self.library.documents.get(_SETTINGS, {}), _Settings, _SETTINGS, (), report)
        report.raise_errors()
        assert settings is not None
        self.attitudes, self._start_level = settings.attitudes, settings.start_level
        self._plans: dict[tuple[str, Any], tuple[TreePlan, list[Problem]]] = {}
        self._kinds: dict[tuple[str | None, str], Kind] = {}
        self._revised: tuple[Mapping[str, Document | None], Project] | None = None

    @property
    def warnings(self) -> list[Problem]:
        """Of all that has been loaded so far."""
        return self._warnings.problems

    def level(self, name: str | None = None) -> Level:
        """By default, the one that the project starts in. Raises `BadInput`."""
        report = Report()
        name = name or self._start_level or self.library.first_level()
        file = self.library.file("levels", name)
        document = self.library.follow("levels", name, "", (), report)
        level = None if document is None else read_level(document, file, report)
        kinds = [
            self.kind(agent.placement.archetype, agent.overrides, file, agent.place, report)
            for agent in (level.placed.values() if level else ())
        ]
        self.check_together([kind.spec for kind in kinds if kind], report)
        report.raise_errors()
        assert level is not None
        self._warnings.add(*report.problems)
        return level

    # The rest is for the runner.

    @property
    def agent_fields(self) -> tuple[str, ...]:
        """Those of an archetype that the runner or the game sees to."""
        return (*self.archetype_type.__struct_fields__, *sorted(self.supplied.own_fields))

    def kind(
        self, archetype: str | None, overrides: Document, file: str, place: Place, report: Report
    ) -> Kind | None:
        """None after an error."""
        alike = archetype, json.dumps(overrides) if overrides else ""
        if alike not in self._kinds:
            builder = _Builder(self, found := Report())
            spec = builder.spec(PlacedAgent(Placement((0, 0), archetype=archetype), overrides, place), file)
            report.add(*found.problems)
            if spec is None or found.errors:
                return None
            self._warnings.add(*found.problems)
            tree = AgentTree(self, spec, archetype, overrides, found) if spec.plan else None
            self._kinds[alike] = Kind(spec, builder.fields, tree)
        return self._kinds[alike]

    def has_tree(self, archetype: str) -> bool:
        """One that cannot be read counts, so that its error is found."""
        report, fields = Report(), Document()
        for _, document in self.library.lineage("archetypes", archetype, "", (), report):
            fields = merged(fields, document)
        return bool(report.errors) or fields.get("tree") is not None

    def check_together(self, specs: Iterable[AgentSpec], report: Report) -> None:
        check_keys_agree(list(dict.fromkeys(spec.plan for spec in specs if spec.plan)), self, report)

    def plan(
        self, name: str, report: Report, file: str, place: Place, slots: tuple[tuple[str, str], ...]
    ) -> TreePlan | None:
        if (name, slots) not in self._plans:
            found = Report()
            if plan := compile_tree(self.library, name, self._catalog, found, file, place, dict(slots)):
                check_tree(plan, self.supplied.game, found)
            if plan is None:
                report.add(*found.problems)
                return None
            self._plans[name, slots] = plan, found.problems
        plan, problems = self._plans[name, slots]
        report.add(*problems)
        return plan

    def revised(self, documents: Mapping[str, Document | None]) -> Project:
        """With these in place of its files. All of its agents' trees ask for the same one in turn."""
        own = self.library.documents
        changes = {file: new for file, new in documents.items() if own.get(file) != new}
        if self._revised is None or self._revised[0] != changes:
            self._revised = changes, Project(self.folder, self.supplied, overlaid(own, changes))
        return self._revised[1]

    def _read(self, given: Mapping[str, Document | None]) -> Library:
        documents = {file: document for file, document in given.items() if document is not None}
        broken: dict[str, Sequence[Problem]] = {}
        known = set(map(identity, documents))  # These may have been moved since.
        for file in (file for file in self.paths if file not in given and identity(file) not in known):
            try:
                name = str(self.paths[file]) if file == _SETTINGS else file
                documents[file] = settled(read_document(self.paths[file], name), name)
            except BadInput as error:
                if file == _SETTINGS:
                    raise
                broken[file] = error.problems
        for file in [file for file in documents if is_in_subfolder(file) and is_sheet(documents[file])]:
            del documents[file]
        for problem in list(namesakes([*documents, *broken])):
            documents.pop(problem.file, None)
            if problem.severity == "error":
                broken[problem.file] = (problem,)
            else:
                self._warnings.add(problem)
        return _Library(documents, broken)


class _Builder(BaseSpecBuilder):
    """The builder of a spec, which also checks it against the game."""

    _project: Project
    fields: Document

    def _read(self, fields: Document, kind: type[Archetype], file: str, place: Place, report: Report) -> bool:
        known: Collection[str] = {*kind.__struct_fields__, *self._project.supplied.own_fields, SCHEMA}
        for name in (name for name in fields if name not in known and fields[name] is not None):
            advice = OWN_FIELDS_ADVICE
            if isinstance(fields[name], dict) and fields[name].get("writes"):
                # Not in `report`, which would leave the archetype's other errors to be found later.
                self._report.error(
                    file, (*place, name), f"nothing will fill the keys of {quoted(name)}; {advice}"
                )
            else:
                report.warn(file, (*place, name), f"{unknown('field', name, known)} ({advice})")
        return known_part(unbound(fields, kind), kind, file, place, report) is not None

    def combine(self, layers: Sequence[Layer]) -> AgentSpec | None:
        self.fields = {}
        for _, _, layer in layers:
            self.fields = merged(self.fields, layer)
        spec = super().combine(layers)
        for path, methods in needs_of_senses(Senses.of(spec.archetype)) if spec else ():
            if fault := lacking(self._project.supplied.game, methods):
                self._report.error(*origin(layers, *path), f"it {fault}")
        return spec


class AgentTree(Tree):
    """The tree of one kind of agent, with the archetypes that it comes from."""

    def __init__(
        self, project: Project, spec: AgentSpec, archetype: str | None, overrides: Document, report: Report
    ) -> None:
        assert spec.plan is not None
        super().__init__(spec.plan, report)
        self.project, self.spec, self._archetype, self._overrides = project, spec, archetype, overrides
        files = (
            _SETTINGS,
            *spec.plan.sources,
            *(project.library.file("archetypes", name) for name in spec.lineage),
        )
        own = project.library.documents
        self.documents = {file: own[file] for file in files if file in own}
        self.paths = {file: project.paths.get(file, project.folder / file) for file in self.documents}
        self.nodes, self.functions = project.supplied.nodes, project.supplied.functions
        self.fields = overrides if archetype is None else {"archetype": archetype, **overrides}

    def renamed(self, suffix: str) -> Tree:
        """A project's files keep their names, since its archetypes and the studio know them by those."""
        fault = "it does not build with the edits made so far, or another tree has taken its files' names"
        raise BadInput(Problem(self.project.library.file("trees", self._plan.name), (), fault))

    def moved(self, file: str) -> tuple[str, Path] | None:
        assets = list_assets(self.project.folder, [_Library.kind_of(file)]).assets
        found = [(other, Path(path)) for other, path in assets if identity(other) == identity(file)]
        return found[0] if len(found) == 1 else None

    def rebuilt(self, documents: Mapping[str, Document | None]) -> AgentTree:
        report = Report()
        kind = self.project.revised(documents).kind(self._archetype, self._overrides, "spawn", (), report)
        report.raise_errors()
        if kind is None or kind.tree is None:
            file = self.project.library.file("archetypes", str(self._archetype))
            raise BadInput(Problem(file, ("tree",), "an agent that is running cannot be left with no tree"))
        return kind.tree
