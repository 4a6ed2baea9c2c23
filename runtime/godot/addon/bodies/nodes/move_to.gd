extends "../body_task.gd"
## Walks to a point or an actor along a path.

var goal: Variant
var within := 0.25
var near_enough_to := "reach"
var pace := 1.0
var partial := false

var _ordered: Variant


func initialise() -> void:
	_ordered = null


func update() -> int:
	if not SkulkValues.same(goal, _ordered) and not displaced("move"):
		_ordered = goal
		take("move")
		agent.mover.go_to(goal, within, pace, {"partial": partial, "line": near_enough_to})
	return result_of("move")
