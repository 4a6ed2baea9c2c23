extends "../body_task.gd"
## Writes the point of the agent's patrol that it should walk to now.

var into: SkulkKey

var _staying_until := 0


func initialise() -> void:
	_staying_until = 0
	var progress := agent.progress
	if progress.waypoint() == Vector2.INF or not progress.direction:
		return
	var patrol := progress.patrol()
	if progress.is_at_waypoint():
		progress.reached = progress.reached if progress.reached else 0.0
		_staying_until = mind.frame + SkulkClock.frames(patrol.waits.get(progress.index, 0.0))
		if progress.index in patrol.facings:
			take("face")
			agent.mover.turn_to(patrol.facings[progress.index])
	elif patrol.waits.get(progress.index) or progress.index in patrol.facings:
		progress.reached = null  # It was called away before it had finished there.


func update() -> int:
	var progress := agent.progress
	if not progress.patrol():
		return fail("the agent has no patrol")
	var turned := result_of("face") if commanding else SUCCESS
	if turned != SUCCESS:
		return turned
	withdraw()
	if mind.frame < _staying_until:
		return sleep(_staying_until)
	var moves_on: bool = progress.index < 0 or progress.reached != null or not progress.direction
	if moves_on and not progress.advance():
		return fail("the patrol is finished")
	into.vector = progress.waypoint()
	return SUCCESS
