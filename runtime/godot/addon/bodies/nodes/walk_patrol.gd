extends "../body_task.gd"
## Walks a patrol from its nearest point, with each point's wait and facing.

const SkulkPatrol = preload("../patrol.gd")

## The name of a path. With none, the agent's own.
var patrol := ""
var pace := 1.0

var _index := -1
var _direction := 1
var _goal := Vector2.INF
# Once it is at the point, the frame at which its wait is over.
var _leaves := -1


func initialise() -> void:
	_index = -1
	_leaves = -1


func update() -> int:
	var route := SkulkPatrol.named(patrol, agent.get_tree()) if patrol else agent.progress.patrol()
	if not route or not route.size():
		return (
			cannot("there is no patrol called " + patrol)
			if patrol
			else fail("the agent has no patrol")
		)
	if _index < 0 or _index >= route.size():
		_head_for(route, _nearest(route))
	var result := result_of("move") if _leaves < 0 else SUCCESS
	if result == SUCCESS and _leaves < 0:
		_stay(route)
	if result == SUCCESS and commanding:
		result = result_of("face")
	if result != SUCCESS:
		return result
	withdraw()
	if mind.frame < _leaves:
		return sleep(_leaves)
	return _move_on(route)


func _move_on(route: SkulkPatrol) -> int:
	var direction := route.direction_from(_index, _direction)
	if not direction:
		return SUCCESS
	if route.size() == 1:
		return sleep()  # It is a post.
	_direction = direction
	_head_for(route, posmod(_index + direction, route.size()))
	return RUNNING


func _nearest(route: SkulkPatrol) -> int:
	var gaps: Array[float] = []
	for index in route.size():
		gaps.append(agent.at.distance_to(agent.space.point_of(route.get_parent(), index)))
	return gaps.find(gaps.min())


func _head_for(route: SkulkPatrol, index: int) -> void:
	_index = index
	_leaves = -1
	take("move")
	_goal = agent.space.point_of(route.get_parent(), index)
	agent.mover.go_to(_goal, 0.25, pace)


func _stay(route: SkulkPatrol) -> void:
	withdraw()
	_leaves = mind.frame + SkulkClock.frames(route.waits.get(_index, 0.0))
	if _index in route.facings:
		take("face")
		agent.mover.turn_to(route.facings[_index])
