extends "../../engine/task.gd"
## Runs assignments in order, and succeeds at once. It fails at one whose value the key cannot hold.

var assignments: SkulkExpression


func update() -> int:
	var reason: String = assignments.run.call(mind)
	return fail(reason) if reason else SUCCESS
