extends "../body_task.gd"
## Heads straight for a point or an actor, with no path. It fails if it is held up for 0.5 s.

const _PATIENCE := 30  # Frames.

var goal: Variant
var within := 0.25
var pace := 1.0

var _was_at := Vector2.INF
var _checked := 0


func initialise() -> void:
	_was_at = Vector2.INF


func update() -> int:
	if displaced("move"):
		return result_of("move")
	var to := agent.place_of(goal)
	if to == Vector2.INF:
		return fail("%s has gone" % goal)
	if agent.at.distance_to(to) <= agent.mover.least_gap(goal, within) + 1e-4:
		return SUCCESS
	var stride := agent.mover.stride(pace)
	if _was_at == Vector2.INF or mind.frame >= _checked + _PATIENCE:
		if _was_at.distance_to(agent.at) <= 0.2 * stride * _PATIENCE:
			return fail("something is in the way")
		_was_at = agent.at
		_checked = mind.frame
	if not commanding:
		take("move")
	agent.mover.steer((to - agent.at).limit_length(stride))
	return RUNNING
