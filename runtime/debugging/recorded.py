"""A recorded moment, as a snapshot."""

import math
from collections.abc import Iterable, Sequence
from contextvars import Context
from itertools import islice, starmap, zip_longest
from typing import Any

import msgspec
import numpy as np

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.engine.pausing import give_way
from behaviours.engine.plan import PartPlan
from behaviours.keys.types import Point
from behaviours.projects.placements import Placement
from behaviours.projects.specs import AgentSpec
from behaviours.trace.agent_states import AgentState, AgentStates
from behaviours.trace.chunks import Change, Newcomer
from behaviours.trace.event_blocks import SHARED
from behaviours.trace.shape_states import ShapeStates
from behaviours.trace.trace import Moment
from behaviours.trees.states import states_title
from levels.document import Thing
from levels.rounds import RoundSeed
from runtime.debugging.tree_snapshots import TreeSnapshot, tree_snapshot_of
from runtime.debugging.viewable import NO_LEVEL, placed_fields, viewable_agent, viewable_level
from runtime.kernels import bodies as body
from runtime.kernels.body_table import POSE, SENSED
from runtime.plugins.discovery import feature_names
from runtime.project.loading import LoadedLevel, spec_of_agent
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView, FeatureState, ThingView
from runtime.snapshots.game_state import GameState
from runtime.snapshots.recording import Recording
from runtime.snapshots.reported import Reported
from runtime.snapshots.snapshot import SHOWN_FRAMES, Snapshot
from runtime.snapshots.surroundings import Surroundings

_ROWS_AT_A_TIME = 700  # So many stay in the processor's cache from one column to the next.


class RecordedAgent(AgentView):
    """An agent of a `RecordedSnapshot`, whose nodes and keys are read from the recording."""

    world: "RecordedSnapshot"

    @property
    def tree_snapshot(self) -> TreeSnapshot | None:
        return tree_snapshot_of(self.world.agent_states, self, self.world.moment)

    @property
    def keys(self) -> dict[str, Any]:
        keys = snapshot.keys.items() if (snapshot := self.tree_snapshot) else ()
        return {label: key.value for label, key in keys if key.spec.is_declared}

    def value_of(self, label: str) -> Any:
        key = snapshot.keys.get(label) if (snapshot := self.tree_snapshot) else None
        return key.value if key else None

    def own_values(self) -> dict[str, Any]:
        """In another program they are whatever that gave, which its list of entities says."""
        given = self.source.get("own_values") if isinstance(self.source, dict) else None
        return {"self": self.id} | given if isinstance(given, dict) else super().own_values()

    @property
    def branch(self) -> str:
        if (snapshot := self.tree_snapshot) and (states := snapshot.states()):
            return states_title(snapshot.plan, states)
        nodes = list(islice(snapshot.running(), 2)) if snapshot else []
        return nodes[-1].name if nodes else ""

    @property
    def task(self) -> str:
        tasks = [node for node in self._running() if node.cls.kind == "task"]
        return tasks[-1].title if tasks else ""

    @property
    def state(self) -> FeatureState:  # type: ignore[override]
        """Only the fields that a kind of event `keeps`."""
        kept = self._recorded.kept.items()
        fields = {field: {name: one for name, one in values.items() if one} for field, values in kept}
        return msgspec.convert(fields, FeatureState)

    @property
    def is_possessed(self) -> bool:
        return self._recorded.suspended

    @property
    def path(self) -> list[Point]:
        own = self.world.bodies.rows[self.row]
        if own["moving"] != body.WALKING:
            return []
        aim, corners = (float(own["aim_x"]), float(own["aim_y"])), self._recorded.path
        gaps = [math.dist(corner, aim) for corner in corners]
        if min(gaps, default=1) > 1e-3:  # It has turned to follow a body, which needs no new path.
            return [aim]
        return [(x, y) for x, y in corners[gaps.index(min(gaps)) :]]

    @property
    def surroundings(self) -> Surroundings:
        return _Surroundings(self)

    @property
    def _recorded(self) -> AgentState:
        return self.world.agent_states.state_of(self.id, self.world.moment)

    def _running(self) -> Iterable[PartPlan]:
        return snapshot.running() if (snapshot := self.tree_snapshot) else ()


class _Surroundings(Surroundings):
    """A recorded agent's surroundings, which search the map with compiled kernels even inside `uncompiled`.

    A ray is quick in plain Python, but a search of a large map would take many seconds.
    """

    def floor_near(self, point: Point) -> Point:
        return Context().run(super().floor_near, point)

    def can_reach(self, point: Point) -> bool:
        return Context().run(super().can_reach, point)

    def way_to(self, point: Point, start: Point | None = None, partial: bool = False) -> list[Point]:
        return Context().run(super().way_to, point, start, partial)


class RecordedSnapshot(Snapshot):
    """A snapshot of any moment of a recording, which `go_to` chooses.

    `like` is a snapshot whose compiled trees and path meshes it may share.
    """

    agents: dict[str, RecordedAgent]

    def __init__(self, recording: Recording, like: Snapshot | None = None) -> None:
        self.recording, self.agent_states = recording, AgentStates(recording)
        self.moment = recording.latest
        self._frame = 0
        self._shapes = ShapeStates(recording)
        self._reported: Reported | None = None
        self._last_chunk: object = None  # Another program can report more of a frame with no event.
        self._posed: Moment | None = None
        self._laid_out: tuple[int, ...] = ()
        self._roll: list[Newcomer] = []
        self._everyone: list[RecordedAgent | ThingView | None] = []
        self._spawned: dict[bytes, tuple[Placement, AgentSpec]] = {}
        project = like.project if like else recording.project
        if like and like.level_name == recording.level and not like.level.staging:
            loaded = like.loaded
        else:
            loaded = viewable_level(project, recording.level, RoundSeed(recording.seed))
        super().__init__(project, loaded, recording.level or "")
        self.entities, self.agents, self.ids = {}, {}, []
        self.adopt(project, loaded)
        if like and like.planner.fits(self.level):
            self.planner.share_with(like.planner)

    @property
    def frame(self) -> int:
        return self._frame

    @property
    def seed(self) -> int:
        return self.recording.seed

    def adopt(self, project: Project, loaded: LoadedLevel) -> None:
        super().adopt(project, loaded)
        self.has_level = loaded.level.document is not NO_LEVEL
        self.is_complete = self.has_level and self.recording.features.issubset(feature_names())

    def go_to(self, moment: Moment) -> "RecordedSnapshot":
        ready = self.recording.start_of(moment.frame)
        if self.recording.level is None and self._last_chunk is not (
            chunk := self.recording.chunk_at(ready.frame)
        ):
            self._last_chunk, self._posed = chunk, None
        if (self._posed, self.moment) == (ready, moment):
            return self
        # A command can still change the pose of the frame that has yet to run.
        if self._posed != ready:
            self._posed = self.moment = ready
            self._pose(moment.frame)
        # Senses come first in a frame, so inside it they are as the next frame finds them.
        sensed = moment.frame + (moment.event > ready.event)
        pose, rows = self.recording.pose(sensed), self.bodies.rows
        for name in SENSED:
            rows[name] = pose[name][: len(rows)] if name in pose else 0
        self.moment = moment
        return self

    @property
    def recent(self) -> Iterable[Event]:
        start = self.recording.first_in(max(self.moment.frame - SHOWN_FRAMES, self.game_state.round_began))
        return self.recording.events(start, self.moment.event, "")

    @property
    def reported(self) -> Reported | None:
        if self._reported is None and self.recording.level is None:
            pose, bodies = self.recording.pose(self._frame), self.bodies.rows
            is_placed = pose["placed"][: len(bodies)] > 0 if "placed" in pose else np.zeros(len(bodies), bool)
            for name in ("x", "y", "radius"):
                is_placed &= abs(bodies[name]) <= limits.NUMBER
            rows = [one.row for one in self.entities.values() if is_placed[one.row]]
            self._reported = Reported(np.array(rows, np.intp), self._shapes.at(self._frame))
        return self._reported

    def logged(self, number: int) -> Event | None:
        return self.recording.event(number)

    def recent_of(self, agent: str) -> Sequence[Event]:
        start = self.recording.first_in(self.frame - SHOWN_FRAMES)
        return list(self.recording.events(start, self.moment.event, agent))

    def shared_value(self, subject: str) -> Any:
        return self.agent_states.state_of(SHARED, self.moment).keys.get(subject, (None, None))[0]

    def last_write(self, subject: str) -> int | None:
        return self.agent_states.state_of(SHARED, self.moment).keys.get(subject, (None, None))[1]

    def _pose(self, frame: int) -> None:
        recording, self._frame = self.recording, frame
        before, pose = recording.pose(max(recording.first, frame - 1)), recording.pose(frame)
        relaid = self._lay_out(frame)
        count, rows = len(self._everyone), self.bodies.rows
        present = pose["present"][:count].astype(bool)
        if relaid or not np.array_equal(present, rows["present"]):
            here = (entity for entity, is_here in zip(self._everyone, present, strict=True) if is_here)
            self.entities = {entity.id: entity for entity in here if entity}
            self.sort_agents()
        for traits in self.features:
            traits.follow_game_state()
        for first in range(0, count, _ROWS_AT_A_TIME):
            some = slice(first, min(count, first + _ROWS_AT_A_TIME))
            for name in POSE:
                self.bodies[name][some] = pose[name][some] if name in pose else 0
        if "radius" in pose:
            rows["radius"] = pose["radius"][:count]
            with np.errstate(invalid="ignore"):
                rows["facing"] %= 360
        self._reported = None
        known = min(count, len(before["x"]))
        for speed, place in (("vx", "x"), ("vy", "y")):
            moved = (pose[place][:known] - before[place][:known]) * before["present"][:known]
            rows[speed][:known] = moved * FRAMES_A_SECOND

    def tree_snapshot(self, agent: str) -> TreeSnapshot | None:
        return tree_snapshot_of(self.agent_states, self.agents.get(agent), self.moment)

    def _lay_out(self, frame: int) -> bool:
        """Takes on the project, tiles and entities of a frame. Returns whether any differ from the last."""
        recording = self.recording
        index = recording.checkpoint(frame)
        chunks = recording.chunks[index : recording.index_of(frame) + 1]
        changes = [
            change for chunk in chunks for change in recording.notes(chunk).changes if change.frame <= frame
        ]
        if self._laid_out == (key := (chunks[0].first, len(changes))):
            return False
        self._laid_out = key
        state = recording.state(index).world
        edits, tiles, roll = _summed(state, changes)
        noted = (change.game_state for change in reversed(changes) if change.game_state)
        self.game_state = msgspec.convert(next(noted, state), GameState)
        edited = self.project.changes_to(recording.project.edited(edits).documents)
        is_reloaded = bool(
            edited or (self.level.staging and self.level.staging.round_seed != self.round_seed)
        )
        if is_reloaded:
            project = self.project.edited(edited)
            self.adopt(project, viewable_level(project, recording.level, self.round_seed))
            self._spawned = {}
        self.lay_tiles(tiles if self.has_level else {})
        if not is_reloaded and roll == self._roll:
            return False
        # A spawn in a crowd leaves the others as they are, but for any that has had the same id.
        pairs = zip_longest([] if is_reloaded else self._roll, roll)
        changed = {entry.id for pair in pairs if pair[0] != pair[1] for entry in pair if entry}
        self._roll, self.ids = roll, [entry.id for entry in roll]
        self.bodies.resize(len(roll))
        self._everyone = [
            self._entity(row, entry) if entry.id in changed else self._everyone[row]
            for row, entry in enumerate(roll)
        ]
        return True

    def _entity(self, row: int, entry: Newcomer) -> RecordedAgent | ThingView | None:
        give_way()
        source, known = entry.source, self.level.agents if entry.is_agent else self.level.things
        if source is None or (self.has_level and isinstance(source, str) and source not in known):
            return None
        if not entry.is_agent:
            thing = ThingView(self, entry.id, row, source)
            thing.fit(self.level.things.get(str(source)) or Thing((0, 0)))
            return thing
        agent = RecordedAgent(self, entry.id, row, source)
        agent.fit(*self._spec_of(source))
        return agent

    def _spec_of(self, source: str | Document) -> tuple[Placement, AgentSpec]:
        if isinstance(source, str) and self.has_level:
            return spec_of_agent(self.project, self.loaded, source)
        if (name := msgspec.json.encode(source)) not in self._spawned:
            fields = (
                placed_fields(self.project, self.level_name, source) if isinstance(source, str) else source
            )
            self._spawned[name] = viewable_agent(self.project, fields)
        return self._spawned[name]


def _summed(
    state: Document, changes: list[Change]
) -> tuple[dict[str, Document | None], dict[tuple[int, int], str], list[Newcomer]]:
    edits, tiles = dict(state.get("edits", {})), state.get("tiles", ())
    roll = list(starmap(Newcomer, state["roll"]))
    for change in changes:
        edits |= change.documents
        tiles = tiles if change.tiles is None else change.tiles
        for row, source in change.sources:
            roll[row] = Newcomer(roll[row].id, source, roll[row].is_agent)
        roll += change.newcomers
    return edits, {(column, row): symbol for column, row, symbol in tiles}, roll
