"""One revision of a project's documents, and what they compile to."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.kinds import TABLE
from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, Place, Problem, Report, unknown
from behaviours.custom.loading import UNTRUSTED
from behaviours.engine.plan import TreePlan
from behaviours.trees.catalog import Catalog, discover, worldless_nodes
from behaviours.trees.compiler import compile_tree
from levels.level import Level, Staging, read_level
from levels.match import RoundSeed
from runtime.features.combat.assets import ABILITY
from runtime.project import settings
from runtime.project.archetypes import OVERRIDABLE
from runtime.project.asset_library import AssetLibrary
from runtime.queries.document import Query, read_query
from runtime.rpg.rules import Rules, read_rules


@cache
def built_in_nodes() -> Catalog:
    return worldless_nodes() | discover("runtime.nodes")


class OwnCode(NamedTuple):
    """What came of the project's `nodes` folder."""

    nodes: Catalog
    problems: tuple[Problem, ...]
    awaits_trust: bool
    sources: Mapping[str, bytes] = {}  # Its Python as it was read. A recording's has its data files too.
    folder: Path | None = None  # The project that it was read from.

    @property
    def is_loaded(self) -> bool:
        return bool(self.sources) and not self.awaits_trust


_NO_CODE = OwnCode({}, (), False)
Slots = tuple[tuple[str, str], ...]


class Project:
    """One revision of a project's documents, and what they compile to.

    It never changes: `edited` gives the next revision, which keeps whatever need not be compiled again.
    """

    def __init__(
        self,
        documents: Mapping[str, Document],
        broken: Mapping[str, Sequence[Problem]] | None = None,
        folder: Path | None = None,
        code: OwnCode = _NO_CODE,
    ) -> None:
        self.documents = documents
        self.library = AssetLibrary(documents, broken)
        self.library.note_on_unknown_nodes = UNTRUSTED if code.awaits_trust else ""
        self.folder = folder
        self.code = code
        self.catalog = built_in_nodes() | code.nodes
        self._plans: dict[tuple[str, Slots], tuple[TreePlan | None, list[Problem]]] = {}
        # The latest plan of each tree, shared by all revisions: the studio and its game each make their own.
        self._latest_plans: dict[tuple[str, Slots], tuple[TreePlan, list[Problem]]] = {}
        self._rules: tuple[Rules | None, list[Problem]] | None = None
        self._levels: dict[str, tuple[Level, list[Problem]]] = {}
        self._queries: dict[str, tuple[Query | None, list[Problem]]] = {}

    def edited(self, changes: Mapping[str, Document | None]) -> "Project":
        """With these files replaced, or deleted where the document is None."""
        documents = {file: doc for file, doc in {**self.documents, **changes}.items() if doc is not None}
        broken = {file: problems for file, problems in self.library.broken.items() if file not in changes}
        edited = Project(documents, broken, self.folder, self.code)
        edited._levels, edited._latest_plans = dict(self._levels), self._latest_plans
        if not any(file == settings.FILE or (TABLE.holds(file) or ABILITY.holds(file)) for file in changes):
            edited._rules = self._rules
        edited._plans = {
            name: known
            for name, known in self._plans.items()
            if known[0] and known[0].sources.keys().isdisjoint(changes)
        }
        return edited

    def with_code(self, code: OwnCode) -> "Project":
        return Project(self.documents, self.library.broken, self.folder, code)

    def changes_to(self, documents: Mapping[str, Document]) -> dict[str, Document | None]:
        """The edit that would give this project those documents."""
        files = sorted({*self.documents, *documents})
        pairs = ((file, self.documents.get(file), documents.get(file)) for file in files)
        return {file: new for file, old, new in pairs if old is not new and old != new}

    def settings(self, report: Report) -> settings.Settings:
        document = self.documents.get(settings.FILE, {})
        return read_struct(document, settings.Settings, settings.FILE, (), report) or settings.Settings()

    def rules(self, report: Report) -> Rules | None:
        """The RPG's, or None if they are not switched on or have an error."""
        if self._rules is None:
            options, found = self.settings(Report()).rpg, Report()
            self._rules = read_rules(options, self.library, found) if options else None, found.problems
        report.add(*self._rules[1])
        return self._rules[0]

    @property
    def name(self) -> str:
        return self.settings(Report()).name or (self.folder.name if self.folder else "Untitled")

    def level_name(self, asked: str | None = None) -> str:
        """The level asked for, or else the project's start level. Raises `BadInput` if there is none."""
        names = self.library.names("levels")
        name = self.settings(Report()).start_level if asked is None else asked
        if name is None and names:
            return names[0]
        if name is None:
            raise BadInput(Problem("levels/", (), "the project has no level"))
        if composed(name) not in names:
            file, place = (settings.FILE, ("start_level",)) if asked is None else ("", ())
            missing = f"{self.library.file('levels', name)} is missing: {unknown('level', name, names)}"
            raise BadInput(Problem(file, place, missing))
        return composed(name)

    def plan(
        self, name: str, report: Report, file: str = "", place: Place = (), slots: Slots = ()
    ) -> TreePlan | None:
        """A compiled tree, or None after an error. `file` and `place` say who asked for it."""
        latest = self._latest_plans.get((name, slots))
        if (name, slots) not in self._plans and latest and self._has_sources_of(latest[0]):
            self._plans[name, slots] = latest
        if (name, slots) not in self._plans:
            found = Report()
            plan = compile_tree(self.library, name, self.catalog, found, file, place, dict(slots))
            if plan is None and name not in self.library.names("trees"):
                report.add(*found.problems)  # Not kept: this error is in the file that asked.
                return None
            self._plans[name, slots] = plan, found.problems
            if plan:
                self._latest_plans[name, slots] = plan, found.problems
        plan, warnings = self._plans[name, slots]
        report.add(*warnings)
        return plan

    def _has_sources_of(self, plan: TreePlan) -> bool:
        return all(self.documents.get(file) is document for file, document in plan.sources.items())

    def query(self, name: str, report: Report, file: str = "", place: Place = ()) -> Query | None:
        """A compiled query, or None after an error. `file` and `place` say who asked for it."""
        if name not in self._queries:
            if (document := self.library.follow("queries", name, file, place, report)) is None:
                return None
            found = Report()
            self._queries[name] = (
                read_query(document, self.library.file("queries", name), found),
                found.problems,
            )
        query, problems = self._queries[name]
        report.add(*problems)
        return query

    def level(self, name: str, report: Report, round_seed: RoundSeed | None = None) -> Level | None:
        file = self.library.file("levels", name)
        document = self.library.follow("levels", name, file, (), report)
        if document is None:
            return None
        level, warnings = self._levels.get(name, (None, []))
        staging = (
            Staging(round_seed or RoundSeed(), self.library.weapons(report))
            if document.get("match") is not None
            else None
        )
        if level is None or level.document is not document or level.staging != staging:
            found = Report()
            level, warnings = read_level(document, file, found, OVERRIDABLE, level, staging), found.problems
            if level:
                self._levels[name] = level, warnings
        report.add(*warnings)
        return level
