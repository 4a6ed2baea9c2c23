"""The base of the nodes that spawn."""

from py_trees.common import Status

from behaviours import Actor, Key, Point, key_param, param
from behaviours.assets.problems import BadInput
from behaviours.engine.node import SUCCESS
from behaviours.expressions.functions import offset
from runtime.features.spawning.game_fields import SpawnState, Tally
from runtime.snapshots.entities import NUMBER_SIGN, EntityView
from runtime.world.body_task import BodyTask


class Spawner(BodyTask):
    """The base of tasks that add an entity. Limits count a group across the world, whoever spawned it."""

    at: Point | Actor | None = param(None, doc="Where, or as near as it fits. With none, beside the agent.")
    into: Key | None = key_param(
        doc="A key that gets the newcomer.", types=("actor",), writes=True, optional=True, title="Put it in"
    )
    most_alive: int = param(
        3, doc="It fails while so many of the group are there.", minimum=1, maximum=1000, title="Most at once"
    )
    most_ever: int = param(
        20, doc="It fails once so many have been spawned.", minimum=1, maximum=10_000, title="Most in all"
    )
    group: str = param(
        "",
        doc="Nodes of one group share their counts. With none, all that spawn the same.",
        among="spawn_groups",
    )

    @property
    def what(self) -> str:
        raise NotImplementedError

    def make(self, own_id: str, at: Point) -> EntityView:
        """Raises `ValueError` or `BadInput`, having changed nothing."""
        raise NotImplementedError

    def settle(self, newcomer: EntityView, cause: int) -> None:
        """It is the newcomer's turn in the log."""

    def update(self) -> Status:
        world, group = self.agent.world, self.group or self.what
        tallies = SpawnState.of(world.game_state).spawned or {}
        if not self.group and group not in tallies:
            tallies = {group if self._was_called(name, one) else name: one for name, one in tallies.items()}
        if (tally := tallies.get(group)) is None or tally.round != world.game_state.round:
            tally = Tally(round=world.game_state.round)
        alive = [own for own in tally.ids if self._is_alive(own)]
        if tally.made >= self.most_ever:
            return self.fail(
                f"the group {group} has had {tally.made}, and the most in all is {self.most_ever}"
            )
        if len(alive) >= self.most_alive:
            return self.fail(f"the group {group} has {len(alive)}, and the most at once is {self.most_alive}")
        log, writer = world.log, world.log.writer
        try:
            newcomer = self.make(f"{self.what}{NUMBER_SIGN}{tally.made + 1}", self._place())
        except BadInput as error:
            return self.fail(error.problems[0].message)
        except ValueError as error:
            return self.fail(str(error))
        world.update_state(
            spawned=tallies | {group: Tally(tally.made + 1, (*alive, newcomer.id), tally.round)}
        )
        self.because = log.add_for(self.agent.id, "spawned", newcomer.id, self.what, self._began)
        self.settle(newcomer, log.add_for(newcomer.id, "arrival", self.agent.id, None, self.because))
        log.turn_to(self.agent.id)
        log.writer = writer
        if self.into:
            self.into.set(newcomer.id)
        return SUCCESS

    def _was_called(self, name: str, tally: Tally) -> bool:
        """Whether that is the group of what it spawns, from before an edit renamed that."""
        entities = self.agent.world.entities
        named = (entities[own] for own in tally.ids if own in entities and own.startswith(name + NUMBER_SIGN))
        return any(
            self.what == (one.source if isinstance(one.source, str) else one.source.get("archetype"))
            for one in named
        )

    def _is_alive(self, own: str) -> bool:
        """One that is knocked out counts, since it may be woken."""
        world = self.agent.world
        state = fallen.out_of_play if (fallen := world.out_of_play.get(own)) else None
        return own in world.entities and not (state and state.state == "dead")

    def _place(self) -> Point:
        agent, at = self.agent, self.at
        if at is None and "at" in self.plan.bound:
            raise ValueError("its place is unset")
        if at is None:
            return agent.surroundings.floor_towards(
                agent.at, offset((0.0, 0.0), agent.facing, 3 * agent.radius)
            )
        if not isinstance(at, str):
            return at
        if at not in agent.world.entities:
            raise ValueError(f"{at} is not in the world")
        return agent.world.entities[at].at
