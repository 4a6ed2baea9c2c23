"""The feature that runs formations."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.angles import direction
from runtime.features.formations.agent_fields import Following
from runtime.features.formations.marching import Formation, March, face_ahead, note_waiting, restore_pace
from runtime.features.formations.shapes import Member
from runtime.features.formations.traits import FormationTraits
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

_PERIOD = 6  # Frames between a formation's steps.


class SavedFormations(msgspec.Struct):
    """What the feature saves."""

    formations: dict[str, Formation] | UnsetType = UNSET


class Formations(FormationTraits, Feature):
    """The feature that walks followers to their places, so that their trees can sleep."""

    world: World
    saved_type = SavedFormations

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.by_leader: dict[str, Formation] = {}
        self._leaders: dict[str, str] = {}  # By follower.

    def why_not(self, follower: str, leader: str) -> str:
        """Why one cannot follow the other, or ""."""
        if leader not in self.world.agents:
            if (fallen := self.world.out_of_play.get(leader)) and fallen.out_of_play:
                return f"{leader} is {fallen.out_of_play.state}"
            return f"{leader} is not an agent" if leader in self.world.entities else f"{leader} has gone"
        ahead: str | None = leader
        while ahead not in (None, follower):
            ahead = self._leaders.get(ahead or "")
        if ahead:
            return "it is the leader" if leader == follower else f"{leader} is following it"
        return ""

    def has(self, leader: str, member: Member) -> bool:
        return self._leaders.get(member.id) == leader and member in self.by_leader[leader].members

    def join(self, leader: str, member: Member) -> None:
        """In the follower's own pass. It leaves at the first step after its node has given up the move."""
        if self.has(leader, member):
            return
        self.leave(self.world.agents[member.id])
        self.world.log.turn_to(member.id)
        heading = direction(self.world.agents[leader].facing)
        formation = self.by_leader.setdefault(leader, Formation(heading))
        formation.members.append(member)
        formation.side, self._leaders[member.id] = 0, leader

    def leave(self, follower: Agent) -> None:
        if (leader := self._leaders.pop(follower.id, None)) is None:
            return
        world, formation = self.world, self.by_leader[leader]
        formation.members, formation.side = [one for one in formation.members if one.id != follower.id], 0
        if not formation.members:
            del self.by_leader[leader]
            if leader in world.agents:
                restore_pace(world.agents[leader], formation)
                note_waiting(world.agents[leader], formation, "")
        face_ahead(follower)
        if Following.of(follower.state).places:
            Following.of(follower.state).places = UNSET
            world.log.add_for(follower.id, "place", leader)

    def removed(self, entity: EntityView) -> None:
        """Or has gone out of play."""
        if isinstance(entity, Agent):
            self.leave(entity)
        for member in self.by_leader[entity.id].members if entity.id in self.by_leader else ():
            self.leave(follower := self.world.agents[member.id])
            if follower.mind:
                follower.mind.wake()

    def drop(self) -> None:
        for follower in sorted(self._leaders):
            self.leave(self.world.agents[follower])

    def reset(self) -> None:
        self.load(SavedFormations())

    def save(self) -> SavedFormations:
        return SavedFormations(self.by_leader or UNSET)

    def load(self, saved: SavedFormations) -> None:
        self.by_leader = saved.formations or {}
        self._leaders = {one.id: own for own, group in self.by_leader.items() for one in group.members}

    @system("rules", order=70)
    def march(self) -> None:
        world = self.world
        frame, agents = world.frame, world.agents
        for own in sorted(own for own in self.by_leader if (agents[own].row + frame) % _PERIOD == 0):
            for member in self.by_leader[own].members:
                order = agents[member.id].orders.get("move")
                if order is None or order.owner != member.owner or order.status == "failed":
                    self.leave(agents[member.id])
                else:
                    _keep_up_with_patrol(agents[member.id], agents[own])
            if formation := self.by_leader.get(own):
                March(agents[own], formation).step(own in self._leaders)


def _keep_up_with_patrol(follower: Agent, leader: Agent) -> None:
    """So that one who has the same patrol takes it over where the leader left off."""
    own, theirs = follower.progress, leader.progress
    is_shared = leader.placement.patrol and follower.placement.patrol == leader.placement.patrol
    if is_shared and (own.index, own.direction, own.finished) != (
        theirs.index,
        theirs.direction,
        theirs.finished,
    ):
        follower.world.log.turn_to(follower.id)
        follower.progress = msgspec.structs.replace(theirs, reached=None, key=own.key)


FEATURES = (Formations,)
