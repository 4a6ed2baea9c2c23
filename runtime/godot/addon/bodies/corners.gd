extends RefCounted
## Keeps a body off the corners of walls, where the navigation mesh reaches right up to them.
##
## That of a TileMapLayer or a GridMap does, since it is not baked for an agent's radius.

const SkulkAgent = preload("agent.gd")
const SkulkSpace = preload("space.gd")

const _ROOM := 0.05  # Metres that it leaves between its body and a corner.
const _STRAIGHT := 1e-3  # Radians.


## The path, with each corner that is hard by a wall moved out from that.
static func widened(agent: SkulkAgent, way: PackedVector2Array) -> PackedVector2Array:
	var wide := way.slice(0, 1)
	for index in range(1, way.size() - 1):
		var corner := way[index]
		var coming := way[index - 1].direction_to(corner)
		var going := corner.direction_to(way[index + 1])
		var turn := absf(coming.angle_to(going))
		if turn < _STRAIGHT:
			continue
		var out := (coming - going).normalized()
		if not is_open(agent, corner + out * SkulkSpace.TOUCHING, -out * 0.9 * agent.radius):
			corner += out * (agent.radius + _ROOM) / cos(minf(turn, PI / 2) / 2)
		wide.append(corner)
	return wide + way.slice(-1) if way.size() > 1 else wide


## Which way to turn round a corner that it has walked into: 1, -1, or 0 if it is at no corner.
static func way_round(agent: SkulkAgent, step: Vector2) -> int:
	var ahead := step.normalized() * agent.radius
	var aside := ahead.rotated(PI / 2) * 0.9
	var is_free := is_open(agent, agent.at + aside, 2 * ahead)
	return int(is_free) - int(is_open(agent, agent.at - aside, 2 * ahead))


## Whether a line misses all that the agent's body collides with, but for other agents.
static func is_open(agent: SkulkAgent, start: Vector2, step: Vector2) -> bool:
	return agent.space.is_clear(start, start + step, agent.get_parent().collision_mask, null)
