"""One revision of a project's documents, and what they compile to."""

import copy
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from behaviours.assets.clashes import CLASHES, clash_problems, with_clashes
from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, Place, Problem, Report, unknown
from behaviours.custom.declared import DECLARATIONS, declared_functions, declared_types
from behaviours.engine.plan import TreePlan
from behaviours.senses.declaring import SenseSettings, senses_in
from behaviours.trees.compiler import compile_tree
from levels.level import Level, Staging, read_level
from levels.rounds import RoundSeed
from runtime.plugins.sections import Section, with_sections
from runtime.project import settings
from runtime.project.archetypes import Archetype, ArchetypeFile
from runtime.project.asset_kinds import is_document
from runtime.project.asset_library import AssetLibrary
from runtime.project.media import Changes, Content, Media, MediaFile, kind_of
from runtime.project.missing_features import check_features, check_own_sections, unloaded_classes
from runtime.project.own_code import OwnCode, built_in_functions, built_in_nodes

_NO_CODE = OwnCode({}, (), False)
_NO_MEDIA = Media()
T = TypeVar("T")


class _Derived(NamedTuple):
    """Something that a feature worked out from the documents, with its problems."""

    value: Any
    problems: list[Problem]
    reads: Callable[[str], bool]


Slots = tuple[tuple[str, str], ...]
_Plans = dict[tuple[str, Slots], tuple[TreePlan | None, list[Problem]]]


@lru_cache(maxsize=16)
def _structs_with(
    classes: tuple[type, ...],
) -> tuple[type[Archetype], type[ArchetypeFile], type[settings.Settings]]:
    sections = [cls for cls in classes if issubclass(cls, Section)]
    senses, rules = ([one for one in sections if one.home == home] for home in ("archetype", "project"))
    return (
        with_sections(Archetype, senses),
        with_sections(ArchetypeFile, senses),
        with_sections(settings.Settings, rules),
    )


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
        media: Media = _NO_MEDIA,
        unread: Mapping[str, Problem] = {},
    ) -> None:
        self.documents = documents
        self.library = AssetLibrary(documents, broken)
        self.library.unread = unread
        self.library.note_on_unknown_types = code.why_not_loaded
        declaring = {file: one for file, one in documents.items() if file.startswith(DECLARATIONS.folder)}
        of_game = declared_functions(declaring, built_in_functions(), code.is_of_another_program)
        self.library.functions = self.functions = {**built_in_functions(), **of_game, **code.functions}
        self.archetype_type, self.archetype_file, self.settings_type = _structs_with(code.classes)
        self.folder = folder
        self.code = code
        self._media: Callable[[], Media] = lambda: media
        declared = declared_types(declaring, built_in_nodes(), for_viewing=code.is_of_another_program)
        self.catalog = built_in_nodes() | declared | code.nodes
        self._plans: _Plans = {}
        self._earlier_plans: _Plans = {}  # Of the revisions before it. Each is checked when it is wanted.
        # The latest plan of each tree, shared by all revisions: the studio and its game each make their own.
        self._latest_plans: _Plans = {}
        self._levels: dict[str, tuple[Level, list[Problem]]] = {}
        self._derived: dict[Hashable, _Derived] = {}
        self._derived_from = media

    def edited(self, changes: Changes) -> "Project":
        """With these files replaced, or deleted where they are None. Each is a document or a `MediaFile`."""
        documents = dict(self.documents)
        for file, one in changes.items():
            if one is None or isinstance(one, MediaFile):
                documents.pop(file, None)
            else:
                documents[file] = one
        broken = {file: problems for file, problems in self.library.broken.items() if file not in changes}
        unread = {file: problem for file, problem in self.library.unread.items() if file not in changes}
        edited = Project(documents, broken, self.folder, self.code, unread=unread)
        edited.library.follow_on(self.library, changes)
        self._follow_media()
        media = self.media.edited(changes)
        edited._media = self._media if media is self.media else lambda: media
        edited._levels = dict(self._levels)
        touched = {*changes, *map(self.library.file_like, changes)}  # A new file may take another's name.
        if any(map(DECLARATIONS.holds, changes)):  # Any tree may now compile to something else.
            return edited
        edited._latest_plans = self._latest_plans
        edited._derived, edited._derived_from = self._derived_despite(touched), media
        edited._earlier_plans = self._earlier_plans | self._plans
        return edited

    def with_code(self, code: OwnCode) -> "Project":
        broken, unread = self.library.broken, self.library.unread
        return Project(self.documents, broken, self.folder, code, unread=unread).showing(self._media)

    def with_faults_of(self, other: "Project") -> "Project":
        """With the files that the other could not read or passed over, but for those that this one has."""
        broken = {file: found for file, found in other.library.broken.items() if file not in self.documents}
        unread = {file: found for file, found in other.library.unread.items() if file not in self.documents}
        if (broken, unread) == (self.library.broken, self.library.unread):
            return self
        return Project(self.documents, broken, self.folder, self.code, self.media, unread)

    @property
    def media(self) -> Media:
        return self._media()

    def showing(self, media: Callable[[], Media]) -> "Project":
        """The same, but it and its later revisions have whatever media that gives at the time.

        So a run shows a repainted picture with no edit, and its state and its log know nothing of it.
        """
        project = copy.copy(self)
        project._media, project._derived = media, dict(self._derived)
        return project

    def content(self, file: str) -> Content | None:
        """The document or the media file that an edit of that file would replace."""
        return self.documents[file] if file in self.documents else self.media.files.get(file)

    def media_kind(self, file: str) -> str:
        """One of "pictures", "sheets" or "sounds"; "" for an asset, whose path may be like a sheet's."""
        return "" if is_document(file) and file not in self.media.files else kind_of(file)

    def changes_to(self, documents: Mapping[str, Document]) -> dict[str, Document | None]:
        """The edit that would give this project those documents."""
        own = self.documents
        files = [file for file, new in documents.items() if (old := own.get(file)) is not new and old != new]
        return {file: documents.get(file) for file in sorted({*files, *own.keys() - documents.keys()})}

    def settings(self, report: Report) -> settings.Settings:
        document = self.documents.get(settings.FILE, {})
        if CLASHES in document:
            report.add(*clash_problems(document, settings.FILE))
            document = with_clashes(document, [])
        missing = check_features(document, self.settings_type.__struct_fields__, report)
        missing += check_own_sections(document, self.settings_type, self.code, settings.FILE, (), report)
        return (
            read_struct(document, self.settings_type, settings.FILE, (), report, missing)
            or self.settings_type()
        )

    def derived(
        self, key: Hashable, work_out: Callable[[Report], T], reads: Callable[[str], bool], report: Report
    ) -> T:
        """What `work_out` gives. Later revisions keep it too, until a file that it `reads` is edited."""
        self._follow_media()
        if key not in self._derived:
            found = Report()
            self._derived[key] = _Derived(work_out(found), found.problems, reads)
        report.add(*self._derived[key].problems)
        value: T = self._derived[key].value
        return value

    def _derived_despite(self, files: Collection[str]) -> dict[Hashable, _Derived]:
        return {key: one for key, one in self._derived.items() if not any(map(one.reads, files))}

    def _follow_media(self) -> None:
        if (media := self._media()) is not self._derived_from:
            if self._derived:
                self._derived = self._derived_despite(self._derived_from.changes_to(media))
            self._derived_from = media

    def own(self, base: type[T]) -> list[type[T]]:
        """The subclasses that the project's own Python defines."""
        return [cls for cls in self.code.classes if issubclass(cls, base)]

    @property
    def overridable(self) -> frozenset[str]:
        """The archetype's fields, which a placed agent can set too. One not loaded is refused later."""
        return frozenset((*self.archetype_type.__struct_fields__, *unloaded_classes(self.code)))

    @property
    def senses(self) -> dict[str, type[SenseSettings]]:
        """All that an archetype can have, by the name of its field."""
        return senses_in(self.archetype_type)

    @property
    def name(self) -> str:
        return self.settings(Report()).name or (self.folder.name if self.folder else "Untitled")

    def level_name(self, asked: str | None = None) -> str:
        """The level asked for, or else the project's start level. Raises `BadInput` if there is none."""
        names = self.library.names("levels")
        name = self.settings(Report()).start_level if asked is None else asked
        if name is None and names:
            return self.library.first_level()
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
        for others in (self._earlier_plans, self._latest_plans):
            other = None if (name, slots) in self._plans else others.get((name, slots))
            if other and other[0] and self._has_sources_of(other[0]):
                self._plans[name, slots] = other
        if (name, slots) not in self._plans:
            found = Report()
            plan = compile_tree(self.library, name, self.catalog, found, file, place, dict(slots))
            if plan is None and not self.library.has("trees", name):
                report.add(*found.problems)  # Not kept: this error is in the file that asked.
                return None
            self._plans[name, slots] = plan, found.problems
            if plan:
                self._latest_plans[name, slots] = plan, found.problems
        plan, warnings = self._plans[name, slots]
        report.add(*warnings)
        return plan

    def _has_sources_of(self, plan: TreePlan) -> bool:
        is_same = all(
            self.documents.get(file) is document and self.library.file_like(file) == file
            for file, document in plan.sources.items()
        )
        return is_same and plan.has_subtrees_of(self.library)

    def level(self, name: str, report: Report, round_seed: RoundSeed | None = None) -> Level | None:
        file = self.library.file("levels", name)
        document = self.library.follow("levels", name, file, (), report)
        if document is None:
            return None
        level, warnings = self._levels.get(name, (None, []))
        staging = (
            Staging.of(round_seed or RoundSeed(), lambda table: self.library.rows(table, report))
            if document.get("match") is not None
            else None
        )
        if level is None or level.document is not document or level.file != file or level.staging != staging:
            found = Report()
            level, warnings = (
                read_level(document, file, found, self.overridable, level, staging),
                found.problems,
            )
            if level:
                self._levels[name] = level, warnings
        report.add(*warnings)
        return level
