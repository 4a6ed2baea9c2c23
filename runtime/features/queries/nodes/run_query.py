"""Choosing a place, or an entity, with an environment query."""

from typing import Literal

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from behaviours import Key, key_param, param
from behaviours.assets.problems import Report, quoted
from behaviours.custom.guarding import Fault
from behaviours.custom.wrapping import report_fault
from behaviours.engine.declaring import asset_param
from behaviours.engine.stepping import ReactiveBase
from behaviours.keys.types import Asset
from behaviours.nodes.btcpp.reactive import WhileDoElse
from runtime.features.queries.contexts import Asker
from runtime.features.queries.loading import query_of
from runtime.features.queries.running import run_query
from runtime.features.queries.systems import QueryTurns
from runtime.features.senses.perceiving import known_enemies
from runtime.world.body_task import BodyTask


class RunQuery(BodyTask):
    """Runs an environment query, and writes the point or the entity that it picks.

    It succeeds at once, or fails and says which test removed the last points. The key is then left as it was.
    When many agents ask in one frame, some wait their turn for a few frames.
    """

    icon = "dots-grid"
    search_words = "find, cover, hide, take cover, eqs, nearest, flank, position, search"
    label = "{query} into {into}"

    query: Asset = asset_param("queries", doc="The query.")
    into: Key = key_param(
        doc="The key that gets the point. For a query of entities it can be an actor key.",
        types=("point", "actor"),
        writes=True,
        title="Put result in",
    )
    if_none: Literal["fail", "clear"] = param(
        "fail",
        doc="With `clear`, finding nothing is an answer and no failure: it clears the key and succeeds.",
        title="If it finds none",
    )
    _logged: object = None
    _is_new = False  # Its status cannot say, since that stays running between the passes of a loop.

    def initialise(self) -> None:
        self._is_new = True

    def update(self) -> Status:
        agent, mind, scope, report = self.agent, self.mind, self.plan.scope, Report()
        turns, is_new, self._is_new = QueryTurns.find(agent.world), self._is_new, False
        if turns and not self._guards_a_task() and not turns.take_turn((agent.id, self.plan.address)):
            if is_new:
                mind.log.add("query_waits", self.plan.address, turns.budget)
            return self.sleep()
        query = query_of(agent.world.project, self.query, report) if self.query else None
        if query is None:
            return self.fail(str(report.errors[0]) if report.errors else "it names no query")
        wants_entity = self.into.spec.type.name == "actor"
        if wants_entity and not query.generator.gives_entities:
            return self.fail(f"{query.name} gives points, and {self.into.spec.name} is an actor key")
        keys = {name: mind.keys[scope[name].label].value for _, name in query.key_contexts() if name in scope}
        asker = Asker(
            agent.world,
            agent.id,
            agent.team,
            agent.at,
            agent.facing,
            agent.radius,
            known_enemies(agent),
            keys,
            mind.engine.shared_value,
            self.dice,
            self._report,
            self.mind_view,
            scope,
        )
        found = run_query(query, asker)
        # One that fails may be tried in every frame, so equal findings share their memory in the log.
        if (packed := found.packed()) != self._logged:
            self._logged = packed
        mind.log.add("query", self.plan.address, self._logged)
        if not found.failure:
            self.into.set(found.ids[found.winner] if wants_entity else found.point(found.winner))
        elif found.is_empty and self.if_none == "clear":
            self.into.set(None)
        else:
            return self.fail(found.failure)
        return Status.SUCCESS

    def _guards_a_task(self) -> bool:
        """Whether a node above asks it again while another branch runs, which waiting would interrupt."""
        branch: Behaviour = self
        while above := branch.parent:
            if isinstance(above, ReactiveBase | WhileDoElse) and any(
                child.status is Status.RUNNING for child in above.children[above.children.index(branch) + 1 :]
            ):
                return True
            branch = above
        return False

    def _report(self, fault: Fault, piece: str) -> None:
        mind, address = self.mind, self.plan.address
        report_fault(
            mind.engine, fault, f"agent {quoted(mind.id)}, query {self.query}, in {piece}", mind.id, address
        )
