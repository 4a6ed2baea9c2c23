"""Topics that the table of lines lacks, and lines that cannot be said."""

from collections.abc import Collection, Iterable

from behaviours.assets.kinds import TREE
from behaviours.assets.library import composed
from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.pausing import give_way
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.projects.specs import AgentSpec, Layer, origin
from behaviours.senses.events import SMALL_TALK
from behaviours.senses.settings import Senses
from runtime.features.speech.archetype_fields import Listener
from runtime.features.speech.lines import Line, fitted, topics_of
from runtime.features.speech.loading import says_in
from runtime.features.speech.tables import LINES, TOPICS
from runtime.lint.base import Lint
from runtime.lint.missing_names import is_live
from runtime.names.finding import names_in
from runtime.scenarios.assets import SCENARIO

_Sayers = dict[PartPlan, list[AgentSpec]]  # Each node whose keys a line would read, and who runs it.


class SpeechLint(Lint):
    """The checks of lines, and of those who say and hear them."""

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        if Listener.of(spec.archetype).overhearing and not Senses.of(spec.archetype).hearing:
            self.report.warn(*origin(layers, "overhearing"), "it works from hearing, and this has none")

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        project, file = self.project, self.project.library.table_file(LINES)
        says = [part for plan in plans for part in says_in(plan)]
        if not says or file in project.library.broken:
            return
        if file not in project.documents:
            for part in says:
                self.report.error(
                    part.file, part.place, f"the project has no {file}; make a new table called {LINES}"
                )
            return
        # An agent whose tree cannot be built, as in the middle of a merge, may be the one who says a line.
        knows_speakers = not any(TREE.holds(error.file) for error in self.report.errors)
        found = Report()
        topics = topics_of(project, found)
        if found.errors:  # What seems to be missing may be there.
            return
        for text, kinds, _ in names_in(project):
            is_unknown = TOPICS in kinds and text.value and composed(text.value) not in topics
            if is_unknown and not SCENARIO.holds(text.file) and is_live(project, text):
                tell = self.report.error if text.place[-2:] == ("params", "topic") else self.report.warn
                tell(text.file, text.place, unknown("topic", text.value, topics))
        answers = {line.row.answer for lines in topics.values() for line in lines}
        # An archetype with errors is not among `specs`, and may be the one that hears.
        can_hear = self.report.errors or any(Senses.of(spec.archetype).hearing for spec in specs)
        everyone = _Speakers(specs if knows_speakers else ())
        for topic, lines in topics.items():
            speakers = everyone.of(topic, topic in answers)
            for line in lines:
                self._check_line(file, line, speakers)
            if topic in answers and not can_hear:
                message = f"{quoted(topic)} is an answer, but no archetype has hearing"
                self.report.warn(file, lines[0].entry.place_of("topic"), message)

    def _check_line(self, file: str, line: Line, speakers: _Sayers) -> None:
        give_way()
        library = self.project.library
        if name := next((name for name in line.row.who if not library.has("archetypes", name)), None):
            message = unknown("archetype", name, library.names("archetypes"))
            return self.report.warn(file, line.entry.place_of("who"), message)
        parts = [part for part, specs in speakers.items() if not all(map(line.why_not_for, specs))]
        faults = (fitted(self.project, part, line.row).fault for part in parts)
        if speakers and not parts:
            why_not = line.why_not_for(next(iter(speakers.values()))[0])
            message = f"no one who says this topic may say it: {why_not}"
            self.report.warn(file, line.entry.place_of("who" if line.row.who else "tags"), message)
        elif (fault := next(faults, None)) and all(faults):
            self.report.warn(file, line.entry.place_of(fault[0]), f"no speaker can say it: {fault[1]}")
        return None

    def made(self, kind: str) -> Iterable[str]:
        if kind not in ("noises", TOPICS) or LINES not in self.project.library.tables_read():
            return ()
        return (SMALL_TALK,) if kind == "noises" else topics_of(self.project, Report())


class _Speakers:
    """Who may be asked for each topic."""

    def __init__(self, specs: Collection[AgentSpec]) -> None:
        by_plan: dict[TreePlan, list[AgentSpec]] = {}
        for spec in specs:
            if spec.plan:
                by_plan.setdefault(spec.plan, []).append(spec)
        self._hearing: _Sayers = {}
        self._by_topic: dict[str | None, _Sayers] = {}  # Under None, those whose topic is a key's.
        for plan, own in by_plan.items():
            if hearing := [spec for spec in own if Senses.of(spec.archetype).hearing]:
                self._hearing[plan.root] = hearing
            for part in says_in(plan):
                topic = None if "topic" in part.bound else composed(part.values["topic"])
                self._by_topic.setdefault(topic, {})[part] = own

    def of(self, topic: str, is_answer: bool) -> _Sayers:
        saying = self._by_topic.get(topic, {}) | self._by_topic.get(None, {})
        return self._hearing | saying if is_answer else saying
