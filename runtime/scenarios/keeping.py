"""Makes a scenario of a stretch of a recording."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

import msgspec

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.problems import BadInput, Report
from behaviours.custom.guarding import NodeError
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.trace.words import seconds
from runtime.project.project import Project
from runtime.recording.rerunning import check_runnable, cues_of
from runtime.scenarios.conduct import Conduct, as_time
from runtime.scenarios.document import LONGEST, MOST_EXPECTATIONS
from runtime.scenarios.edits import edit_between
from runtime.scenarios.frames import Frame
from runtime.scenarios.running import world_of
from runtime.scenarios.staging import Stage, read_scenario
from runtime.scenarios.support import death_kinds
from runtime.snapshots.recording import Recording
from runtime.world.command import Command
from runtime.world.commands import EditAssets, Spawn

TENTH = FRAMES_A_SECOND // 10  # Times that are whole tenths of a second read well.
_SET_UP = ("level", "room", "only", "agents", "stubs")
_MOST_DEATHS = 30
_NAME = "being kept"


class Keeper:
    """The maker of a scenario that replays a recording's input, pokes and edits up to the frame `end`.

    `project` is today's, and `stage` the scenario that the recording is of, if any. Making one, and `kept`,
    raise `ValueError` to say why the run cannot be kept.
    """

    def __init__(self, recording: Recording, project: Project, end: int, stage: Stage | None = None) -> None:
        self._recording, self._project, self.end = recording, project, end
        length = math.ceil(end / FRAMES_A_SECOND) + 1
        if recording.first > 0:
            raise ValueError("The start of this run is no longer recorded, so it cannot be replayed.")
        if length > LONGEST:
            raise ValueError(f"A scenario runs for at most {LONGEST:,} s.")
        own = project.documents.get(project.library.file("scenarios", stage.name), {}) if stage else {}
        set_up = {name: own[name] for name in _SET_UP if name in own}
        self._fields: Document = {
            **({} if "room" in set_up else {"level": recording.level}),
            **set_up,
            "seconds": length,
            "seed": recording.seed,
        }
        self.edits: list[int] = []  # The frames of those that it replays.
        self.lacks_an_edit = False  # The project was edited after `end`, which the test cannot vouch for.
        try:
            check_runnable(recording.project)
            today = self._staged().project
            self._fields["inputs"] = list(self._inputs(stage.setting_up if stage else 0, today))
            self.stage = self._staged()
        except BadInput as error:
            raise ValueError(f"This run cannot be replayed: {error.problems[0]}") from None

    def kept(
        self,
        agent: str,
        first: int,
        nodes: Collection[str],
        keys: Collection[str],
        progress: Callable[[int, int], bool] = lambda done, total: True,
    ) -> Document | None:
        """It expects what these nodes and keys of the agent did from that frame on. None if cancelled.

        That is read off a replay, as a judge would read it, so the test passes as it is kept.
        """
        stretch = range(first, self.end)
        conduct = Conduct(self.stage.company, agent, nodes, keys)
        world, recorded = world_of(self.stage, self._recording.seed), self._node_events(agent)
        frame = Frame(world, death_kinds())
        while world.frame < self.end:
            if not progress(world.frame, self.end):
                return None
            try:
                world.step()
            except NodeError as error:
                raise ValueError(f"A test fails when a node raises an error: {error.problems[0]}") from None
            frame.catch_up()
            frame.happenings = [one for one in frame.happenings if one.agent == agent]
            if not recorded[frame.number] <= {(one.kind, one.subject) for one in frame.happenings}:
                raise ValueError(
                    f"Replayed, {agent} does something else in frame {frame.number:,}, so no test can hold"
                    " this run. The project's own Python may use chance or the clock."
                )
            if frame.number in stretch:
                conduct.look(frame)
        expect = [*conduct.expectations(stretch), *self._endings(stretch)]
        if not expect:
            raise ValueError("There is nothing to expect of this stretch. Tick a node or a key.")
        if len(expect) > MOST_EXPECTATIONS:
            raise ValueError(
                f"That makes {len(expect):,} expectations, and a scenario has at most {MOST_EXPECTATIONS}."
                " Tick less, or start later."
            )
        span = f"{seconds(stretch.start)} to {seconds(stretch.stop)}"
        description = f"Kept from a run: what {agent or 'the game'} did from {span}."
        return {"format": FORMAT, "description": description, **self._fields, "expect": expect}

    def _staged(self) -> Stage:
        file, report = self._project.library.file("scenarios", _NAME), Report()
        stage = read_scenario(self._project.edited({file: self._fields}), _NAME, report)
        if errors := [one for one in report.errors if one.place != ("expect",)]:
            raise BadInput(*errors)
        assert stage is not None
        return stage

    def _inputs(self, skipped: int, today: Project) -> Iterator[Document]:
        """Without what was refused."""
        recording, revision = self._recording, self._recording.project
        fates: list[dict[str, str]] = []  # For each command, the kinds and subjects of the events after it.
        is_input = False
        for event in recording.events(
            0, recording.first_in(self.end), None, ("command", "sent", "reject", "spawn")
        ):
            if event.kind == "command":
                fates.append({})
                is_input = True
            elif event.kind == "sent":  # What follows is a node's doing.
                is_input = False
            elif is_input:
                fates[-1].setdefault(event.kind, event.subject)
        for (frame, command), fate in list(zip(cues_of(recording, 0), fates, strict=False))[skipped:]:
            if "reject" in fate:
                continue
            if isinstance(command, EditAssets):
                before, revision = revision, revision.edited(command.documents)
                if not (command := edit_between(before, revision)).before:
                    continue
                self.edits.append(frame)
            elif isinstance(command, Spawn):
                command = Spawn(command.fields | {"id": fate["spawn"]})
            yield _input(frame, command)
        if (later := edit_between(revision, today)).before:
            self.lacks_an_edit = True
            yield _input(self.end, later)

    def _node_events(self, agent: str) -> defaultdict[int, set[tuple[str, str]]]:
        found, recording = defaultdict(set), self._recording
        for event in recording.events(
            0, recording.first_in(self.end), agent, ("start", "success", "failure")
        ):
            found[event.frame].add((event.kind, event.subject))
        return found

    def _endings(self, stretch: range) -> Iterator[Document]:
        recording, fatal = self._recording, death_kinds()
        span = recording.first_in(stretch.start), recording.first_in(stretch.stop)
        events = list(recording.events(*span, None, (*fatal, "outcome")))
        dead = [one.agent for one in events if one.kind in fatal and one.agent in self.stage.company.specs]
        deaths = [{"type": "dead", "agent": agent} for agent in dead[:_MOST_DEATHS]]
        outcomes = [
            {"type": "outcome", "outcome": one.subject}
            for one in events
            if one.kind == "outcome" and one.frame
        ]
        yield from ({"when": "eventually", "that": [fact]} for fact in (*deaths, *outcomes))


def _input(frame: int, command: Command) -> Document:
    usual = {one.name for one in msgspec.structs.fields(command) if getattr(command, one.name) == one.default}
    fields = json.loads(msgspec.json.encode(command))
    return {"time": as_time(frame), **{name: raw for name, raw in fields.items() if name not in usual}}
