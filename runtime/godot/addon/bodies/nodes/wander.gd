extends "../body_task.gd"
## Walks to a random place within a radius, by a path that stays within it too.

const _TRIES := 12

var radius := 5.0
var around: Variant
var anywhere := false
var pace := 1.0


func update() -> int:
	if commanding:
		return result_of("move")
	var middle := agent.place_of(around)
	middle = agent.home if middle == Vector2.INF else middle
	var is_inside := agent.at.distance_to(middle) <= radius + SkulkSpace.ERRAND_WITHIN
	var goal := _any_floor() if anywhere else _choose(middle, is_inside)
	if goal == Vector2.INF:
		return fail("it found no floor that it can reach")
	var options := {"partial": true}
	if is_inside and not anywhere:
		options.bounds = [middle, 0.0, radius]
	take("move")
	agent.mover.go_to(goal, SkulkSpace.ERRAND_WITHIN, pace, options)
	return result_of("move")


# From outside the radius it comes back to a place that is not walled off from the middle.
func _choose(middle: Vector2, is_inside: bool) -> Vector2:
	var start := agent.at if is_inside else agent.space.nearest_floor(middle)
	for attempt in _TRIES:
		var direction := Vector2.from_angle(mind.dice.uniform(0, TAU))
		var at := middle + direction * radius * sqrt(mind.dice.random())
		if attempt == _TRIES - 1:  # Most of the circle is walled off.
			at = agent.space.floor_towards(start, at - start)
		var way := agent.space.way_to(at, start)
		if SkulkWays.keeps_within([middle, 0.0, radius], way):
			return way[-1]
	return Vector2.INF


func _any_floor() -> Vector2:
	var box := Rect2(agent.at, Vector2.ZERO)
	for region in agent.space.regions():
		box = box.merge(agent.space.bounds_of(region))
	var at := box.position + box.size * Vector2(mind.dice.random(), mind.dice.random())
	var way := agent.space.find_path(agent.at, at)
	return way[-1] if way else Vector2.INF
