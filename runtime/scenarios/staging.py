"""Checks a scenario against its project, and works out the world that it runs in."""

from dataclasses import dataclass
from functools import lru_cache

from behaviours.assets.fields import read_struct
from behaviours.assets.files import FORMAT, Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import DUPLICATE_ID, BadInput, Place, Problem, Report, quoted, unknown
from behaviours.engine.clock import frames
from behaviours.projects.archetypes import merged
from behaviours.trees.document import derived_ids
from levels.document import fault_on
from levels.level import read_agent
from runtime.project.loading import LoadedLevel, SpecBuilder, load_level
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.company import Company
from runtime.scenarios.document import MOST_EXPECTATIONS, MOST_INPUTS, ScenarioFile
from runtime.scenarios.edits import KeptEdit, undone
from runtime.scenarios.expectations import Expectation, read_expectation
from runtime.scenarios.inputs import Cue, input_faults, read_input
from runtime.scenarios.part_facts import PartFact
from runtime.scenarios.stubbing import stubbed
from runtime.scenarios.support import supports
from runtime.world.commands import EditAssets, Remove, Spawn

ROOM = "scenario room"  # The name of the level that is made for a scenario with a room.
LoadedLevels = dict[str, tuple[LoadedLevel | None, list[Problem]]]  # By level, with what was wrong with it.


@dataclass(frozen=True)
class Stage:
    """A checked scenario that is ready to run.

    `project` has the stubs and the changes to the level's agents, and is as it was before any edit among the
    inputs. `cues` start with the set-up.

    The level keeps its whole list of agents, so that the studio can still edit it while it shows a run.
    """

    name: str
    fields: ScenarioFile
    project: Project
    level: str
    company: Company
    cues: tuple[Cue, ...]
    setting_up: int  # How many of the cues are the set-up.
    expectations: tuple[Expectation, ...]
    stubs: frozenset[tuple[str, str]]

    @property
    def frames(self) -> int:
        return frames(self.fields.seconds)

    @property
    def has_one_map(self) -> bool:
        return not any(support.varies_map(self.company.level) for support in supports())

    @property
    def has_edits(self) -> bool:
        return any(isinstance(command, EditAssets) for _, command in self.cues)

    def starts_like(self, other: "Stage") -> bool:
        """Whether a run of the one can go on as a run of the other."""
        mine, theirs = ((one.level, one.cues, one.fields.room, one.fields.agents) for one in (self, other))
        return mine == theirs


def stage_of(project: Project, name: str) -> Stage:
    """Raises `BadInput` if the scenario has errors."""
    report = Report()
    stage = read_scenario(project, name, report)
    report.raise_errors()
    assert stage is not None
    return stage


def read_scenario(
    project: Project, name: str, report: Report, loaded_levels: LoadedLevels | None = None
) -> Stage | None:
    """As much of it as can be read, which must not be judged after an error.

    `loaded_levels` keeps the project's levels from one scenario to the next.
    """
    own = Report()
    stage = _read(project, name, own, loaded_levels)
    # An agent whose tree or archetype has errors is missing, and so would every mention of it be wrong.
    causes = [one for one in own.errors if not SCENARIO.holds(one.file)]
    report.add(*(causes or own.problems))
    return stage


def _read(project: Project, name: str, report: Report, loaded_levels: LoadedLevels | None) -> Stage | None:
    file = project.library.file("scenarios", name)
    document = project.library.follow("scenarios", name, "", (), report)
    fields = None if document is None else read_struct(document, ScenarioFile, file, (), report)
    if fields is None:
        return None
    for group, most in (("expect", MOST_EXPECTATIONS), ("stubs", MOST_EXPECTATIONS), ("inputs", MOST_INPUTS)):
        if len(getattr(fields, group)) > most:
            report.error(file, (group,), f"the list is past the limit of {most:,} items")
            return None
    project, stubs = stubbed(project, fields.stubs, file, report)
    project, level = _with_level(project, fields, file, report)
    loaded_levels = {} if loaded_levels is None or stubs or fields.room else loaded_levels
    if level is None:
        return None
    if level not in loaded_levels:
        found = Report()
        loaded_levels[level] = load_level(project, level, found), found.problems
    loaded, problems = loaded_levels[level]
    report.add(*problems)
    if loaded is None:
        return None
    setting = _Setting(project, loaded, fields, file, report)
    setting_up = setting.set_up()
    cues = (*setting_up, *setting.inputs())
    if not fields.expect:
        report.error(file, ("expect",), "it expects nothing, so it could never fail; add an expectation")
    expectations = []
    for index, raw in enumerate(fields.expect):
        if one := read_expectation(raw, file, ("expect", index), setting.company, fields.seconds, report):
            expectations.append(one)
            if one.fields.invariant and (
                fields.room or fields.agents or fields.stubs or fields.only is not None
            ):
                message = (
                    'an invariant is about the level as it is, with no "room", "only", "agents" or "stubs"'
                )
                report.error(file, ("expect", index, "invariant"), message)
            _warn_of_unwritten_ids(project, one, setting.company, file, index, report)
    company = setting.company
    return Stage(
        name, fields, setting.project, level, company, cues, len(setting_up), tuple(expectations), stubs
    )


def _with_level(
    project: Project, fields: ScenarioFile, file: str, report: Report
) -> tuple[Project, str | None]:
    if fields.room:
        if fields.level is not None:
            report.error(file, ("room",), "give a level or a room, not both")
        return _with_room(project, *fields.room), ROOM
    if fields.level is not None and not project.library.follow(
        "levels", fields.level, file, ("level",), report
    ):
        return project, None
    try:
        return project, project.level_name(fields.level)
    except BadInput as error:
        report.add(*error.problems)
        return project, None


@lru_cache(8)
def _with_room(project: Project, width: int, height: int) -> Project:
    """Scenarios share it, since making a revision costs more the larger the project is."""
    wall = "#" * (width + 2)
    level = {"format": FORMAT, "tiles": [wall, *[f"#{'.' * width}#"] * height, wall]}
    return project.edited({project.library.file("levels", ROOM): level})


def _warn_of_unwritten_ids(
    project: Project, expectation: Expectation, company: Company, file: str, index: int, report: Report
) -> None:
    for step, fact in enumerate(expectation.facts):
        part = fact.parts(company)[0] if isinstance(fact, PartFact) else None
        if part and part.place in derived_ids(project.documents[part.file]):
            node = Problem(part.file, part.place, "")
            message = f'{node} has no "id", so moving it in a text editor would change what this means'
            report.warn(file, ("expect", index, "that", step, "node"), message)


class _Setting:
    """The builder of a scenario's set-up and inputs.

    It takes the level's agents out, changes them, and brings the scenario's own in.
    """

    def __init__(
        self, project: Project, loaded: LoadedLevel, fields: ScenarioFile, file: str, report: Report
    ) -> None:
        self.project = project
        self._level, self._fields, self._file, self._report = loaded.level, fields, file, report
        self._builder = SpecBuilder(project, report)
        named = {*(fields.only or ()), *(str(raw.get("id")) for raw in fields.agents)}
        specs = {own: spec for own, spec in loaded.specs.items() if fields.only is None or own in named}
        outcomes: list[str] = []
        for support in supports():
            specs |= support.later_agents(loaded)
            outcomes = outcomes or support.outcomes(loaded.level)
        self.company = Company(project, loaded.level, specs, outcomes)
        for index, own in enumerate(fields.only or ()):
            if own not in loaded.specs:
                report.error(file, ("only", index), unknown("agent of the level", own, loaded.specs))

    def set_up(self) -> list[Cue]:
        absent = [own for own in self._level.agents if own not in self.company.specs]
        return [*((0, Remove(own)) for own in absent), *self._place_agents()]

    def inputs(self) -> list[Cue]:
        length = self._fields.seconds
        inputs = {
            index: cue
            for index, raw in enumerate(self._fields.inputs)
            if (cue := read_input(raw, self.project, self._file, ("inputs", index), length, self._report))
        }
        inputs = dict(sorted(inputs.items(), key=lambda pair: pair[1][0]))
        self._undo_edits(inputs)
        for index, (_, command) in inputs.items():
            if isinstance(command, Spawn):
                self._bring_in(command.fields, ("inputs", index, "fields"))
        for index, (_, command) in inputs.items():
            for field, message in input_faults(command, self.company):
                self._report.error(self._file, ("inputs", index, field), message)
        return list(inputs.values())

    def _undo_edits(self, inputs: dict[int, Cue]) -> None:
        """Takes the project back to before the first edit, and makes each the command that does it again."""
        today = self.project
        for index, (frame, command) in reversed(inputs.items()):
            if isinstance(command, KeptEdit):
                after, (self.project, lost) = self.project, undone(self.project, command)
                inputs[index] = frame, EditAssets(self.project.changes_to(after.documents))
                for at in lost:
                    message = f"{command.before[at].file} no longer has this place, so it is left as it is"
                    self._report.warn(self._file, ("inputs", index, "before", at), message)
        if self.project is today:
            return
        found = Report()
        loaded = load_level(self.project, asset_name(self._level.file), found)
        for error in found.errors[:1]:
            self._report.error(self._file, ("inputs",), f"as it was before its edits, {error}")
        if loaded and self._fields.only is None:  # An edit may take away an agent that an input names.
            self.company.specs.update(loaded.specs | self.company.specs)

    def _place_agents(self) -> list[Cue]:
        spawns: list[Cue] = []
        placed, changed = list(self._level.document.get("agents", ())), set()
        for index, raw in enumerate(self._fields.agents):
            own = raw.get("id")
            known = self._level.agents.get(own) if isinstance(own, str) and own not in changed else None
            if known and (self._level.is_generated or known.place[0] != "agents"):
                message = f"{own} is placed by a generator or a match, so it cannot be changed; use an input"
                self._report.error(self._file, ("agents", index, "id"), message)
            elif known:
                changed.add(own)
                slot = int(known.place[-1])
                placed[slot] = merged(placed[slot], raw)
                self._loaded(placed[slot], ("agents", index))
            else:
                self._bring_in(raw, ("agents", index))
                spawns.append((0, Spawn(raw)))
        if changed:
            self.project = self.project.edited({self._level.file: self._level.document | {"agents": placed}})
        return spawns

    def _bring_in(self, raw: Document, place: Place) -> None:
        own, level = raw.get("id"), self._level
        if not isinstance(own, str) or not own:
            self._report.error(self._file, place, 'it needs an "id", by which the scenario can name it')
        elif own in self.company.specs or own in level.agents or own in level.things:
            code = "" if own in level.agents or own in level.things else DUPLICATE_ID
            self._report.error(self._file, (*place, "id"), f"duplicate id {quoted(own)}", code)
        elif "at" not in raw:
            message = f'{unknown("agent of the level", own, level.agents)} (a new agent needs "at")'
            self._report.error(self._file, (*place, "id"), message)
        else:
            self._loaded(raw, place, settles=place[0] == "inputs")

    def _loaded(self, raw: Document, place: Place, settles: bool = False) -> None:
        """One that `settles` is set down at the nearest place where it fits."""
        placed = read_agent(raw, self._file, place, self._report, self.project.overridable, self._level)
        if placed and not settles and (fault := fault_on(placed.placement, self._level.grid)):
            self._report.error(self._file, (*place, "at"), fault)
        if placed and (spec := self._builder.spec(placed, self._file)):
            self.company.specs[placed.placement.id] = spec
