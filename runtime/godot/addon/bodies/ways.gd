extends RefCounted
## Paths that must keep inside bounds, which are [middle, least, most]: a ring round a point.

const SkulkAgent = preload("agent.gd")
const SkulkSpace = preload("space.gd")

const _WAYS_OUT := 12  # The directions that a retreat tries,
const _STEP := 0.5  # and the metres that it must gain.
const _EFFORT := 0.05  # What a metre of walking counts against a metre of distance gained.


static func length_along(way: PackedVector2Array) -> float:
	var length := 0.0
	for index in range(1, way.size()):
		length += way[index - 1].distance_to(way[index])
	return length


## How the way leaves them, as a reason to give up; or "". A start outside them is let off.
static func breach_of(bounds: Array, way: PackedVector2Array, leeway := 1e-4) -> String:
	var middle: Vector2 = bounds[0]
	var first := middle.distance_to(way[0])
	for index in range(1, way.size()):
		if middle.distance_to(way[index]) > maxf(bounds[2], first) + leeway:
			return "the way there would take it more than %s m from the middle" % bounds[2]
		var nearest := Geometry2D.get_closest_point_to_segment(middle, way[index - 1], way[index])
		if middle.distance_to(nearest) < minf(bounds[1], first) - leeway:
			return "the way there would take it nearer to the threat"
	return ""


static func keeps_within(bounds: Array, way: PackedVector2Array) -> bool:
	return way and not breach_of(bounds, way)


## Whether the rest of its path comes nearer to a point than this, and than it is now.
static func is_closing_on(agent: SkulkAgent, threat: Vector2, least: float) -> bool:
	var way := PackedVector2Array([agent.at]) + agent.mover.corners
	return not keeps_within([threat, least, INF], way)


static func can_slide_to(agent: SkulkAgent, point: Vector2) -> bool:
	var way := agent.space.find_path(agent.at, point)
	return (
		way
		and way[-1].distance_to(point) <= SkulkSpace.TOUCHING
		and length_along(way) <= agent.at.distance_to(point) + SkulkSpace.TOUCHING
	)


## The best of a ring of places within a walk, by a way no nearer than `least`; or Vector2.INF.
static func retreat(
	agent: SkulkAgent, threat: Vector2, walk: float, least: float, enough := INF
) -> Vector2:
	var gap := agent.at.distance_to(threat)
	var away := (
		threat.direction_to(agent.at) if gap else -Vector2.from_angle(deg_to_rad(agent.facing))
	)
	var best := threat + away * minf(gap + walk, enough)
	if can_slide_to(agent, best):
		return best
	best = Vector2.INF
	var highest := -INF
	for index in _WAYS_OUT:
		var place := agent.space.floor_towards(
			agent.at, away.rotated(index * TAU / _WAYS_OUT) * walk
		)
		var gained := minf(place.distance_to(threat), enough)
		if gained > highest and gained >= minf(gap + _STEP, enough):
			var way := agent.space.way_to(place, agent.at)
			var score := gained - _EFFORT * length_along(way)
			if score > highest and keeps_within([threat, least - 0.2, INF], way):
				best = way[-1]
				highest = score
	return best
