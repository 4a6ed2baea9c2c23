extends "../body_task.gd"
## Turns to face a point, an actor or an angle.

var target: Variant
var within := 0.0
var hold := false

var _ordered: Variant


func initialise() -> void:
	_ordered = null


func update() -> int:
	if not SkulkValues.same(target, _ordered) and not displaced("face"):
		_ordered = target
		take("face")
		agent.mover.turn_to(target, within, hold)
	return result_of("face")
