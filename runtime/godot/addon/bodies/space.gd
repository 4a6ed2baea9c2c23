@abstract
extends RefCounted
## One agent's view of the scene, in metres on the ground, whether that is 2D or 3D.

const SkulkAgent = preload("agent.gd")

const TOUCHING := 0.02
## How near an agent comes to a place that a task has chosen for it.
const ERRAND_WITHIN := 0.3

var agent: SkulkAgent

@abstract func place() -> Vector2

@abstract func facing() -> float

@abstract func velocity() -> Vector2

@abstract func can_walk() -> bool

@abstract func turn(to: float) -> void

## Takes one frame's step, which may be none. Returns whether another character was in the way.
@abstract func walk(step: Vector2) -> bool

## `other` is whoever is at the end, if anyone is.
@abstract func is_clear(start: Vector2, end: Vector2, mask: int, other: SkulkAgent) -> bool

## From the floor nearest to the start to as near to the goal as it gets. Empty with no floor.
@abstract func find_path(start: Vector2, goal: Vector2) -> PackedVector2Array

@abstract func nearest_floor(point: Vector2) -> Vector2

@abstract func has_floor() -> bool

@abstract func regions() -> Array[RID]

@abstract func bounds_of(region: RID) -> Rect2

## Of a Path2D or a Path3D.
@abstract func point_of(path: Node, index: int) -> Vector2


## Of its body, in 3D.
func height() -> float:
	return 0.0


func sight_is_clear(start: Vector2, end: Vector2, other: SkulkAgent = null) -> bool:
	return start == end or is_clear(start, end, agent.world.sight_mask, other)


func shot_is_clear(end: Vector2, other: SkulkAgent = null) -> bool:
	return agent.at == end or is_clear(agent.at, end, agent.world.shot_mask, other)


## Whether a path ends as near to a point as a body could, if that is by a wall.
func is_beside(end: Vector2, point: Vector2) -> bool:
	return end.distance_to(point) <= maxf(ERRAND_WITHIN, 1.5 * agent.radius + TOUCHING)


## The whole path, or none if the point is out of reach.
func way_to(point: Vector2, start: Vector2) -> PackedVector2Array:
	var way := find_path(start, point)
	return way if way and is_beside(way[-1], point) else PackedVector2Array()


## As far along a step as nothing blocks sight.
func short_of_walls(start: Vector2, step: Vector2) -> Vector2:
	if sight_is_clear(start, start + step):
		return start + step
	var clear := 0.0
	var blocked := 1.0
	for _halving in 12:
		var middle := (clear + blocked) / 2
		if sight_is_clear(start, start + step * middle):
			clear = middle
		else:
			blocked = middle
	return start + step * 0.95 * clear


func floor_towards(start: Vector2, step: Vector2) -> Vector2:
	return nearest_floor(short_of_walls(start, step))
