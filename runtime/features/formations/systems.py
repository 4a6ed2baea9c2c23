"""The feature that runs formations."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.angles import direction
from behaviours.assets.kinds import TREE
from runtime.features.formations.agent_fields import Following
from runtime.features.formations.marching import Formation, March, face_ahead, restore_pace
from runtime.features.formations.shapes import Member
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

_PERIOD = 6  # Frames between a formation's steps.


class SavedFormations(msgspec.Struct):
    """What the feature saves."""

    formations: dict[str, Formation] | UnsetType = UNSET


class Formations(Feature):
    """The feature that walks followers to their places, so that their trees can sleep."""

    saved_type = SavedFormations

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.by_leader: dict[str, Formation] = {}
        self._leaders: dict[str, str] = {}  # By follower.

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        """Any tree counts, since its agent may be spawned. Searching its text is quicker than walking it."""
        trees = (document for file, document in project.documents.items() if TREE.holds(file))
        return any(b'"HoldFormation"' in msgspec.json.encode(tree) for tree in trees)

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

    def leader_of(self, follower: str) -> str | None:
        return self._leaders.get(follower)

    def join(self, leader: str, member: Member) -> None:
        self.leave(member.id)
        heading = direction(self.world.agents[leader].facing)
        formation = self.by_leader.setdefault(leader, Formation(heading))
        formation.members.append(member)
        formation.side, self._leaders[member.id] = 0, leader

    def leave(self, follower: str, owner: str | None = None) -> None:
        """With an `owner`, only if it is that node which holds its place."""
        if (leader := self._leaders.get(follower)) is None:
            return
        world, formation = self.world, self.by_leader[leader]
        if owner and not any((one.id, one.owner) == (follower, owner) for one in formation.members):
            return
        del self._leaders[follower]
        formation.members, formation.side = [one for one in formation.members if one.id != follower], 0
        if not formation.members:
            del self.by_leader[leader]
            if leader in world.agents:
                restore_pace(world.agents[leader], formation)
        if isinstance(agent := world.entities.get(follower), Agent):
            face_ahead(agent)
            if Following.of(agent.state).places:
                Following.of(agent.state).places = UNSET
                world.log.add_for(follower, "place", leader)

    def removed(self, entity: EntityView) -> None:
        self.leave(entity.id)
        self._disband(entity.id)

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
        frame = world.frame
        for own in sorted(own for own in self.by_leader if (world.entities[own].row + frame) % _PERIOD == 0):
            if (leader := world.agents.get(own)) is None:
                self._disband(own)
                continue
            for member in self.by_leader[own].members:
                follower = world.agents.get(member.id)
                order = follower.orders.get("move") if follower else None
                if not (follower and order) or order.owner != member.owner or order.status == "failed":
                    self.leave(member.id)
                else:
                    _keep_up_with_patrol(follower, leader)
            if formation := self.by_leader.get(leader.id):
                March(leader, formation).step(leader.id in self._leaders)

    def _disband(self, leader: str) -> None:
        for member in self.by_leader[leader].members if leader in self.by_leader else ():
            self.leave(member.id)
            if (follower := self.world.agents.get(member.id)) and follower.mind:
                follower.mind.wake()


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
