extends RefCounted
## The way round agents who stand too close together to pass between.
##
## Godot's avoidance looks only for the best next step, so it would pace up and down before them.

const SkulkAgent = preload("agent.gd")
const SkulkCorners = preload("corners.gd")

const _AHEAD := 1.2  # Metres that it looks.
const _ROOM := 0.08  # Metres that it leaves between two bodies.
const _TRIES := 12  # The angles that it tries on each side.


## How far to turn from the way to a `corner`, or 0 if no one is in it. It keeps to the side of
## `before`, the previous answer, until a wall closes that.
static func angle_round(agent: SkulkAgent, corner: Vector2, before: float) -> float:
	var ahead := (corner - agent.at).limit_length(_AHEAD)
	var others := _standing_near(agent, corner)
	if _is_free(agent, ahead, others):
		return 0.0
	var side := -1.0 if before < 0 else 1.0
	var same := _least_angle(agent, ahead, others, side)
	if same and before:
		return same
	var other := _least_angle(agent, ahead, others, -side)
	return other if not same or (other and absf(other) < absf(same)) else same


# But for any on the corner, which there is no getting round.
static func _standing_near(agent: SkulkAgent, corner: Vector2) -> Array[SkulkAgent]:
	var found: Array[SkulkAgent] = []
	for other: SkulkAgent in agent.world.agents.values():
		var touching := other.radius + agent.radius
		if other.at.distance_to(agent.at) > touching + _AHEAD or other == agent or not other.kind:
			continue
		if other.avoids and not other.space.velocity() and other.at.distance_to(corner) > touching:
			found.append(other)
	return found


# 0 if there is no way on that side.
static func _least_angle(
	agent: SkulkAgent, ahead: Vector2, others: Array[SkulkAgent], side: float
) -> float:
	for index in range(1, _TRIES + 1):
		var angle := side * PI * index / _TRIES
		var way := ahead.rotated(angle)
		if _is_free(agent, way, others):
			var is_open := SkulkCorners.is_open(
				agent, agent.at, way.normalized() * 2 * agent.radius
			)
			return angle if is_open else 0.0
	return 0.0


static func _is_free(agent: SkulkAgent, way: Vector2, others: Array[SkulkAgent]) -> bool:
	for other in others:
		var nearest := Geometry2D.get_closest_point_to_segment(other.at, agent.at, agent.at + way)
		var gap := nearest.distance_to(other.at) - other.radius - agent.radius
		if gap < _ROOM and way.dot(other.at - agent.at) > 0:
			return false
	return true
