extends "../body_task.gd"
## Faces a target and keeps at a distance from it. It never ends, unless the target goes.

const _LOOK_EVERY := 6  # Frames.
const _STEP := 0.1  # Metres.

var target: Variant
var distance := 6.0
var slack := 0.3
var pace := 1.0

var _faced: Variant
var _goal := Vector2.INF
var _due := 0


func initialise() -> void:
	_faced = null
	_goal = Vector2.INF
	_due = 0


func update() -> int:
	if displaced("face"):
		return result_of("face")
	if _goal != Vector2.INF and displaced("move"):
		return result_of("move")
	var at := agent.place_of(target)
	if at == Vector2.INF:
		return fail("%s has gone" % target)
	if not SkulkValues.same(target, _faced):
		_faced = target
		take("face")
		agent.mover.turn_to(target, 0.0, true)
	if mind.frame >= _due:
		_due = mind.frame + _LOOK_EVERY
		_look(at)
	return sleep(_due)


func _look(at: Vector2) -> void:
	var gap := agent.at.distance_to(at)
	var least := minf(gap, distance)
	var is_under_way: bool = _goal != Vector2.INF and not agent.mover.orders.move.is_over
	if is_under_way and SkulkWays.is_closing_on(agent, at, least - slack):
		is_under_way = false
		_goal = Vector2.INF
		agent.mover.withdraw(plan.address, "move")
	var ends_at := _goal if is_under_way else agent.at
	if absf(ends_at.distance_to(at) - distance) <= slack:
		return
	var walk := 2 * (distance - gap) + 1
	var goal := SkulkWays.retreat(agent, at, walk, gap, distance) if gap < distance else _post(at)
	if goal != Vector2.INF and ends_at.distance_to(goal) > slack:
		_goal = goal
		take("move")
		agent.mover.go_to(goal, slack / 2, pace, {"partial": true, "bounds": [at, least, INF]})


# The first place on its way to the target that is near enough, or else the end of that way.
func _post(at: Vector2) -> Vector2:
	var way := agent.space.find_path(agent.at, at)
	for index in range(1, way.size()):
		for step in ceili(way[index - 1].distance_to(way[index]) / _STEP):
			var post := way[index - 1].move_toward(way[index], step * _STEP)
			if post.distance_to(at) < distance + _STEP:
				return post
	return way[-1] if way else Vector2.INF
