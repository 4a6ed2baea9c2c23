"""One step of a formation: where each place is, and how its follower and the leader are to walk."""

import math
from typing import NamedTuple

import msgspec

from behaviours.angles import bearing
from behaviours.bodies.ways import length_along
from behaviours.keys.types import Point
from runtime.features.formations.agent_fields import Following, Place
from runtime.features.formations.course import TURNING_BACK, Course, dot, next_leg, room_from, unit, way_ahead
from runtime.features.formations.shapes import Member, given_out, offsets_of
from runtime.features.things.systems import Things
from runtime.kernels import bodies as body
from runtime.kernels.geometry import line_is_clear
from runtime.world.entities import Agent

_LEAD = 0.5  # Seconds. A follower makes for where its place will be by then.
_MOST_LEAD = 0.7  # Metres, unless the leader is very fast. With more, followers would cut corners.
_CRUMB = 0.4  # Metres between the points that are kept of the leader's way.
_PROBES = (-0.4, 0.0, 0.5, 1.0, 1.5, 2.0)  # Metres ahead of a place at which there must be room for it.
_ELBOW = 0.15  # The least gap beside a follower.
_FILE_GAP = 0.45  # The gap between two in file.
_SLOWEST = 0.2  # Of a leader's pace. It never quite stops, since it may be in its follower's way.
_NOTICEABLE = 0.9
_SETTLED, _UNSETTLED = 0.1, 0.45  # From its place: where a follower stops, and where it sets off again.
_NEAR = 3.0  # Within this of its place, a follower can wait for that to come up.
_BY_DOOR = 1.8


class Formation(msgspec.Struct):
    """The followers of one leader, in the order of their places."""

    heading: Point
    members: list[Member] = []
    side: int = 0  # -1 while it is mirrored, and 0 while its places have yet to be given out.
    behind: list[Point] = []  # Where the leader has been, the latest last.
    leg: tuple[Point, Point, list[Point]] | None = None  # Its patrol's next, with the corners of that.
    was_walking: bool = False
    waits_for: str = ""
    paces: tuple[float, float] | None = None  # The leader's own, and what it has been slowed to.


class _Slot(NamedTuple):
    """A place as the walls allow it, in metres along the leader's course and to the right of that."""

    ahead: float
    right: float
    is_in_file: bool = False


class March:
    """One step of one formation."""

    def __init__(self, leader: Agent, formation: Formation) -> None:
        self.leader, self.formation, self.world = leader, formation, leader.world
        self.cells, self.solid = leader.world.bodies.cells, leader.world.grid.solid

    def step(self, is_led: bool) -> None:
        """`is_led` says that the leader is a follower too, whose pace is not for this formation to set."""
        leader, formation, cells = self.leader, self.formation, self.cells
        ahead, was_walking = way_ahead(leader), formation.was_walking
        formation.was_walking = bool(ahead)
        if was_walking and not ahead and formation.side:
            return  # It may be between two moves.
        self._note_way(ahead)
        course = self.course = self._course(ahead)
        if formation.side == 0:
            standing = {one.id: self._offset_to(self._agent(one).at) for one in formation.members}
            formation.members, formation.side = given_out(formation.members, standing)
        slots = self._slots()
        restore_pace(leader, formation)
        pace, is_moving = (
            cells["pace"][leader.row],
            cells["moving"][leader.row] in (body.WALKING, body.STEERED),
        )
        speed = _speed_of(leader) * pace if ahead and is_moving else 0.0
        lead = min(course.left, speed * _LEAD, max(_MOST_LEAD, speed * _LEAD / 2))
        walks, share, last = [], 1.0, ""
        for number, (member, slot) in enumerate(zip(formation.members, slots, strict=True), 1):
            agent, place = self._agent(member), self._point(slot, 0.0)
            self._note_place(agent, member, number, slot, place)
            aim = self._point(slot, lead) if speed else place
            if self._should_stand(agent, slot, aim, bool(ahead)):
                self._stand(agent, member, bool(ahead))
                continue
            needs = math.dist(agent.at, aim) / (max(lead / speed, _LEAD / 2) if speed else _LEAD)
            top = self._top_pace(agent, member)
            if member.is_waited_for and _speed_of(agent) * top < share * needs:
                share, last = _speed_of(agent) * top / needs, agent.id
            if speed and slot.is_in_file and abs(aside := self._offset_to(agent.at)[1]) > _UNSETTLED:
                # It slants in, and does not step straight across.
                slant = min(abs(aside), -slot.ahead, course.left - lead)
                aim, needs = self._point(slot, lead + slant), min(needs, speed)
            walks.append((agent, top, aim, needs))
        is_patient = cells["moving"][leader.row] == body.WALKING and self._is_strolling
        share = max(share, _SLOWEST) if speed and is_patient and not is_led else 1.0
        note_waiting(leader, formation, last if share < _NOTICEABLE else "")
        if share < 1:
            formation.paces = pace, pace * share
            cells["pace"][leader.row] = pace * share
        for agent, top, aim, needs in walks:
            wanted = needs * share / (_speed_of(agent) or 1)
            self._walk(agent, aim, min(max(wanted, 0.1 if speed else 0.5), top))

    def _agent(self, member: Member) -> Agent:
        return self.world.agents[member.id]

    def _course(self, ahead: list[Point]) -> Course:
        """It takes in the next leg, so that no one stands where the leader will set off."""
        leader, formation, stop = self.leader, self.formation, math.inf
        if leg := next_leg(leader):
            start, end, stops = leg
            if formation.leg is None or formation.leg[:2] != (start, end):
                formation.leg = start, end, leader.surroundings.way_to(end, start)[1:]
            stop = length_along([leader.at, *ahead]) if stops or not ahead else stop
            ahead = [*ahead, *formation.leg[2]]
        return Course(formation.behind, leader.at, ahead, formation.heading, stop)

    def _top_pace(self, agent: Agent, member: Member) -> float:
        """The last one does not hurry away from a door, or it would leave that open."""
        things = Things.find(self.world) if member is self.formation.members[-1] else None
        doors = (things.placed.get(own) for own in things.ajar) if things else ()
        if self._is_strolling and any(
            door and math.dist(door.placement.at, agent.at) < _BY_DOOR for door in doors
        ):
            return min(1.0, member.pace)
        return member.pace

    @property
    def _is_strolling(self) -> bool:
        return self.cells["pace"][self.leader.row] <= 1 and self.leader.gait != "sprint"

    def _note_way(self, ahead: list[Point]) -> None:
        formation, at = self.formation, self.leader.at
        if ahead and math.dist(at, ahead[0]) > 0.05:
            heading = unit(at, ahead[0])
            if not formation.behind or dot(heading, formation.heading) < TURNING_BACK:
                formation.behind, formation.side = [at], 0  # Each keeps to its own side of the passage.
            formation.heading = heading
        if formation.behind and (gap := math.dist(formation.behind[-1], at)) >= _CRUMB:
            depth = sum(max(one.spacing, abs(one.offset[0]), 1.5) for one in formation.members) + 4
            kept = (
                formation.behind[-int(depth / _CRUMB) :] if gap < 2 * _NEAR else []
            )  # Or it was teleported.
            formation.behind = [*kept, at]

    def _offset_to(self, point: Point) -> Point:
        (x, y), (dx, dy) = self.leader.at, self.formation.heading
        way = point[0] - x, point[1] - y
        return dot(way, (dx, dy)), dot(way, (-dy, dx))

    def _slots(self) -> list[_Slot]:
        """Those who are in file come out on whichever side has room."""
        formation = self.formation
        slots = self._slots_on(formation.side)
        beside = [
            (member, slot)
            for member, slot in zip(formation.members, slots, strict=True)
            if member.shape not in ("file", "offset")
        ]
        if beside and all(
            slot.is_in_file and self._offset_to(self._agent(member).at)[0] < -2 * self.leader.radius
            for member, slot in beside
        ):
            mirrored = self._slots_on(-formation.side)
            if sum(one.is_in_file for one in mirrored) < sum(one.is_in_file for one in slots):
                formation.side *= -1
                return mirrored
        return slots

    def _slots_on(self, side: int) -> list[_Slot]:
        members, slots = self.formation.members, []
        offsets, radius = offsets_of(members, side), self.leader.radius
        back = min([0.0, *(ahead for ahead, right in offsets if abs(right) < radius)])
        for member, (ahead, right) in zip(members, offsets, strict=True):
            own = self._agent(member).radius
            room = self._room(_Slot(ahead, right), own)
            needs = max(abs(right) - member.spacing / 2, min(abs(right), radius + own + _ELBOW))
            # A wall ahead can bring a place in front back onto the leader.
            if abs(room) >= needs and (
                ahead <= 0 or math.dist(self._point(_Slot(ahead, room), 0.0), self.leader.at) >= radius + own
            ):
                slots.append(_Slot(ahead, room))
            else:
                back -= 2 * max(radius, own) + _FILE_GAP
                slots.append(_Slot(back, 0.0, True))
        return slots

    def _room(self, slot: _Slot, radius: float) -> float:
        """How far to its side the slot can be, for the next few steps."""
        course, room, sign = self.course, abs(slot.right), math.copysign(1, slot.right)
        for along in (slot.ahead + min(probe, course.left) for probe in _PROBES) if room else ():
            dx, dy = course.heading(along, _span_of(slot))
            at = course.point(along, self.solid)
            room = min(room, room_from(self.solid, at, (-dy * sign, dx * sign), room, radius + _ELBOW))
        return room * sign

    def _point(self, slot: _Slot, lead: float) -> Point:
        x, y = self.course.point(slot.ahead + lead, self.solid)
        dx, dy = self.course.heading(slot.ahead + lead, _span_of(slot))
        return x - dy * slot.right, y + dx * slot.right

    def _note_place(self, agent: Agent, member: Member, number: int, slot: _Slot, at: Point) -> None:
        leader, log = self.leader, self.world.log
        offset = round(at[0] - leader.at[0], 1) + 0.0, round(at[1] - leader.at[1], 1) + 0.0
        place = Place(member.shape, number, offset, slot.is_in_file)
        old = (Following.of(agent.state).places or {}).get(leader.id)
        if place == old:
            return
        Following.of(agent.state).places = {leader.id: place}
        log.add_for(agent.id, "place", leader.id, tuple(place))
        if old is None or old[:2] != place[:2]:
            log.add("took_place", leader.id, place.title, agent.orders["move"].given)
        if place.is_in_file != (old is not None and old.is_in_file):
            log.add("fell_in", leader.id, place.is_in_file, None)

    def _should_stand(self, agent: Agent, slot: _Slot, aim: Point, is_marching: bool) -> bool:
        """It is there; or its place is coming up from behind, and it need only wait."""
        gap = math.dist(agent.at, aim)
        if gap > _NEAR or not line_is_clear(self.solid, *agent.at, *aim):
            return False
        if not is_marching:
            return gap <= (_UNSETTLED if self.cells["moving"][agent.row] == body.STANDING else _SETTLED)
        heading = self.course.heading(slot.ahead, _span_of(slot))
        return gap <= _SETTLED or dot(unit(agent.at, aim), heading) < 0.2 * (gap < _NEAR / 2) - 0.1

    def _stand(self, agent: Agent, member: Member, is_marching: bool) -> None:
        movement, cells, (x, y) = self.world.movement, self.cells, self.leader.at
        if cells["moving"][agent.row] == body.WALKING:
            self.world.log.turn_to(agent.id)
            movement.stop(agent, "move")
        if "face" not in agent.orders and not is_marching:
            outwards = bearing(agent.at[0] - x, agent.at[1] - y)
            movement.turn_to(
                agent, outwards if member.shape == "ring" else self.leader.facing, 0.0, hold=True
            )

    def _walk(self, agent: Agent, aim: Point, pace: float) -> None:
        cells, row = self.cells, agent.row
        if cells["moving"][row] == body.AWAITING_PATH:
            return  # Or it is opening a door.
        face_ahead(agent)
        drift = math.dist(aim, (cells["goal_x"][row], cells["goal_y"][row]))
        if cells["moving"][row] == body.WALKING and drift < 0.2 * math.dist(agent.at, aim):
            cells["pace"][row] = pace
            return
        self.world.log.turn_to(agent.id)
        agent.orders["move"].status = "running"
        self.world.movement.go_to(
            agent, self.world.navigator.free_place(aim, agent.radius), _SETTLED, False, pace
        )


def restore_pace(leader: Agent, formation: Formation) -> None:
    """Unless it has been given another since it was slowed."""
    paces = leader.world.bodies.cells["pace"]
    if formation.paces and paces[leader.row] == formation.paces[1]:
        paces[leader.row] = formation.paces[0]
    formation.paces = None


def note_waiting(leader: Agent, formation: Formation, follower: str) -> None:
    if follower != formation.waits_for:
        leader.world.log.add_for(leader.id, "waits_for", follower or formation.waits_for, bool(follower))
        formation.waits_for = follower


def face_ahead(agent: Agent) -> None:
    """A formation turns a follower only while no task does."""
    if "face" not in agent.orders:
        agent.world.movement.stop(agent, "face")


def _speed_of(agent: Agent) -> float:
    cells = agent.world.bodies.cells
    return float(cells["speed"][agent.row] * cells["footing"][agent.row])


def _span_of(slot: _Slot) -> float:
    return max(0.5, 1.5 * abs(slot.right))
