"""A game's bodies, as the nodes and senses that Skulk's world shares with it see them."""

from collections.abc import Callable
from typing import Any

from msgspec import UNSET

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Problem
from behaviours.bodies import events as body_events
from behaviours.bodies.interface import NO_ROW, Dulled
from behaviours.bodies.leaving import drop_from_keys
from behaviours.embedding.agents import Agent
from behaviours.embedding.extensions import Extension
from behaviours.embedding.hosting import HostedEngine
from behaviours.embedding.loading import Tree
from behaviours.embedding.view import View
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.editing import change_tree
from behaviours.hosted import saving
from behaviours.hosted.bodies import GameBody, GameThing
from behaviours.hosted.game import has
from behaviours.hosted.guarded import GuardedGame
from behaviours.hosted.project import AgentTree, Kind, Project
from behaviours.hosted.reporting import Reporting
from behaviours.hosted.sensing import Sensing
from behaviours.hosted.table import BodyTable
from behaviours.hosted.walking import Walking
from behaviours.keys.mentions import Mentions
from behaviours.keys.types import Point
from behaviours.keys.values import THE_GAME
from behaviours.projects.placements import Area, Patrol
from behaviours.projects.specs import AgentSpec
from behaviours.senses import events as sense_events
from behaviours.senses import memory, suspicion
from behaviours.senses.cones import CROUCHING
from behaviours.senses.perceiving import senses_of
from behaviours.senses.settings import Senses
from behaviours.senses.sight import list_in_sight, lose_sight
from behaviours.trace import tree_events

# From an archetype's name and an agent's overrides to their latest revision. Raises `BadInput`.
KindFinder = Callable[[str | None, Document], Kind]


class GameWorld(Extension):
    """The part of a runner that reads the game's bodies, runs their senses, and moves them."""

    name = "bodies"
    events = (*body_events.EVENTS, *sense_events.EVENTS)

    def __init__(
        self, project: Project, game: Any, engine: HostedEngine, view: View, kind_of: KindFinder
    ) -> None:
        self.project, self.engine, self.log, self.view = project, engine, engine.log, view
        self.game, self.kind_of = GuardedGame(game, engine), kind_of
        self.is_restoring = False
        self._saved_in: dict[str, AgentSpec] = {}
        self.kinds = {kind.name: kind for kind in (*tree_events.EVENTS, *self.events)}
        self.bodies = BodyTable()
        self.ids: dict[int, str] = {}
        self.entities: dict[str, GameThing] = {}
        self.agents: dict[str, GameBody] = {}
        self.dulled: dict[str, Dulled] = {}
        self.patrols: dict[str, Patrol] = {}
        self.zones: dict[str, Area] = {}
        self.knowers = Mentions(self._known_to)  # The rows of those whose senses or orders hold each entity.
        self.next_row = 0
        self.widest = 0.0  # No body's radius is greater,
        self.most_visible = 1.0  # nor its visibility.
        self.is_new_step = True  # The game has had a turn of its own since the last frame.
        self.movement, self.senses, self._reporting = Walking(self), Sensing(self), Reporting(self)
        self._asks = {name for name in ("is_crouching", "visibility", "health") if has(game, name)}
        engine.bodies = self.agents

    @property
    def frame(self) -> int:
        return self.engine.frame

    def show(self, kind: str, subject: str, detail: Any, cause: int | None) -> int:
        """Logs an event of the world at large, such as a noise."""
        self._reporting.show(kind, detail)
        return self.log.add_for("", kind, subject, detail, cause)

    def carry_of(self, loudness: float) -> float:
        return loudness

    def agents_near(self, point: Point, reach: float) -> list[GameBody]:
        """Centre to centre, in the order they were created."""
        rows = sorted(row for _, row in self.bodies.near(point, reach, lambda sort: sort[0] is not None))
        return [self.agents[self.ids[row]] for row in rows]

    def within_call(self, teller: GameBody) -> list[GameBody]:
        return self.agents_near(teller.at, self.senses.furthest_report)

    def enter(self, entity: GameThing, radius: float) -> None:
        self.entities[entity.id], self.ids[entity.row] = entity, entity.id
        self.next_row = max(self.next_row, entity.row + 1)
        self.bodies.add(entity.row)
        self.bodies.set(entity.row, measured=self.frame)
        if isinstance(entity, GameBody):
            self.agents[entity.id] = entity
        self._sort(entity, radius)

    def fit(self, agent: GameBody, spec: AgentSpec) -> None:
        """Sets all that comes from its archetype."""
        kind, agent.spec = spec.archetype, spec
        agent.team, agent.tags = kind.team, kind.tags
        self.bodies.set(agent.row, speed=kind.speed)
        self._sort(agent, kind.radius)

    def _sort(self, entity: GameThing, radius: float) -> None:
        self.widest = max(self.widest, radius)
        self.bodies.set(entity.row, radius=radius)
        self.bodies.sort(entity.row, (entity.team, entity.tags))
        self._reporting.enter(entity)

    def leave(self, entity: GameThing, gone: int) -> None:
        """Keys that held it become null, and moves towards it fail."""
        self.forget(entity)
        knowers = [self.agents[self.ids[row]] for row in sorted(self.knowers.holders_of(entity.id))]
        self.movement.lose_goal(entity.id, knowers)
        self.senses.let_go_of(entity, knowers)
        for mind in self.engine.minds_holding(entity.id):
            drop_from_keys(mind, entity.id, gone)
        self.bodies.drop(entity.row)
        del self.ids[entity.row]

    def _known_to(self, row: int) -> list[str]:
        agent = self.agents[self.ids[row]]
        return [*self.senses.known_to(agent), *self.movement.goals_of(agent)]

    def forget(self, entity: GameThing) -> None:
        del self.entities[entity.id]
        self.agents.pop(entity.id, None)
        self.movement.busy.pop(entity.row, None)
        self.movement.lingering.pop(entity.row, None)
        self.knowers.drop(entity.row)
        self.senses.drop(entity.row)
        self.bodies.sort(entity.row, None)
        self._reporting.forget(entity)

    def read_game(self) -> None:
        """A game may run several frames for each of its own, so a velocity lasts until it has had a turn."""
        cells, frame, is_new_step = self.bodies.cells, self.frame, self.is_new_step
        xs, ys, vxs, vys, measured, has_walked = (
            cells[name] for name in ("x", "y", "vx", "vy", "measured", "has_walked")
        )
        moved = self.game.moves(self.ids, xs, ys)
        self.game.read_facings(self.ids, cells["facing"])
        for row, (x, y) in moved.items():
            if frames := frame - measured[row]:
                vxs[row] = (x - xs[row]) * FRAMES_A_SECOND / frames
                vys[row] = (y - ys[row]) * FRAMES_A_SECOND / frames
                measured[row], has_walked[row] = frame, False
            xs[row], ys[row] = x, y
        for row, last in measured.items():
            if last != frame and (is_new_step or has_walked[row]):
                vxs[row], vys[row], measured[row], has_walked[row] = 0.0, 0.0, frame, False
        self.is_new_step = False
        self.bodies.note_moves()
        if self._asks:
            self._read_the_rest()

    def _read_the_rest(self) -> None:
        cells, game = self.bodies.cells, self.game
        if "visibility" in self._asks:
            shares = {row: max(0.0, game.number("visibility", 1.0, own)) for row, own in self.ids.items()}
            cells["range_cut"].update((row, 1 - share) for row, share in shares.items())
            self.most_visible = max(shares.values(), default=1.0)
        for own, agent in self.agents.items():
            if "is_crouching" in self._asks:
                cells["gait"][agent.row] = CROUCHING if game.is_crouching(own) else 0
            if (
                "health" in self._asks
                and (health := game.number("health", agent.health, own)) != agent.health
            ):
                cells["health"][agent.row] = health
                if agent.mind:
                    self.log.turn_to(own)
                    agent.mind.keys["self.health"].set(health, None, THE_GAME)

    def before_trees(self) -> None:
        self.read_game()
        self.movement.rouse()
        self.senses.sense()

    def after_trees(self) -> None:
        self.movement.move()
        self.senses.swivel()

    def removed(self, agent: Agent) -> None:
        if (body := self.agents.get(agent.id)) and not self.is_restoring:
            self.leave(body, self.log.end - 1)

    def edited(self, agent: Agent, tree: Tree, cause: int) -> None:
        if not isinstance(tree, AgentTree):
            return
        body, mind = self.agents[agent.id], agent._mind
        old, new, before = body.spec, tree.spec, Senses.of(body.spec.archetype)
        self.project, after = tree.project, Senses.of(new.archetype)
        if before.sight and (before.sight.writes, before.sight.sees_all) != (
            after.sight and (after.sight.writes, after.sight.sees_all)
        ):
            self._blink(body)
        self.senses.drop(body.row)
        if new.archetype.team != mind.team:
            change_tree(mind, tree._plan, cause, new.archetype.team)
        self.fit(body, new)
        if before.touch != after.touch:
            self.bodies.set(body.row, touched=NO_ROW)
        if after.suspicion and before.suspicion:
            suspicion.follow_levels(body, before.suspicion)
        values = {name: value for name, value in new.keys.items() if old.keys.get(name, ...) != value}
        values |= {
            name: mind.keys[name].spec.default
            for name in old.keys.keys() & mind.keys.keys() - new.keys.keys()
        }
        values |= {"self.team": body.team, "self.max_health": new.archetype.health}
        self.write(body, values, cause)
        if follower := self.senses.fit(body):
            follower.start(old)
        if before.memory != after.memory:
            memory.review(body)

    def _blink(self, agent: GameBody) -> None:
        """Makes it lose all that it sees. Its tree may have lost the keys that its old sight filled."""
        sight, mind = senses_of(agent).sight, agent.mind
        assert sight is not None and mind is not None
        if any(write.key not in mind.keys for write in agent.spec.archetype.writes):
            agent.mind = None
        list_in_sight(agent, [])
        lose_sight(agent)
        agent.mind = mind

    def write(self, agent: GameBody, values: dict[str, Any], cause: int | None) -> None:
        """With no `cause`, they are what its keys start with."""
        assert agent.mind is not None
        for label, value in sorted(values.items()):
            if (key := agent.mind.keys[label]).value != value:
                self.log.turn_to(agent.id)
                key.set(value, cause, ("its starting value",) if cause is None else None)

    def report(self) -> None:
        self._reporting.report()

    def recorded(self, agent: str) -> Document:
        fields: Document = {}
        if body := self.agents.get(agent):
            if body.state.in_sight is not UNSET:
                fields["in_sight"] = body.state.in_sight
            if (seen := self.bodies.cells["seen"][body.row]) != NO_ROW:
                fields["seen"] = self.ids[seen]
        return fields

    def described(self, body: str) -> Document:
        entity = self.entities.get(body)
        return {"team": entity.team, "tags": list(entity.tags)} if entity else {}

    def save(self) -> Any:
        return saving.save(self)

    def restoring(self, agent: Agent, tree: Tree) -> None:
        if isinstance(tree, AgentTree):
            self._saved_in[agent.id] = tree.spec

    def load(self, saved: Any) -> None:
        if saved is None:
            raise BadInput(Problem("saved state", (), "it is a plain runner's, and has no bodies"))
        specs, self._saved_in = self._saved_in, {}
        saving.load(self, saved, specs)
        for agent in self.agents.values():
            agent.note_known()
            self.movement.rerouted[agent.row] = agent
