extends "part.gd"
## A decorator or a service.


## Whether `begin` or `end` does anything.
func has_lifetime() -> bool:
	return true


## Called when its node is entered.
func begin() -> void:
	pass


## Called when its node is left, however that happens.
func end() -> void:
	pass


## Called in place of `end` when its node is aborted only to be entered again at once.
func restart() -> void:
	end()


## Called in place of `end` when a live edit takes it off a node that goes on running.
func detach() -> void:
	end()


## Runs assignments, if there are any. One that fails does not fail the node.
func run_assignments(assignments: SkulkExpression) -> void:
	if mind.traced:
		mind.explain(&"act", plan.address)
	var reason: String = assignments.run.call(mind) if assignments else ""
	if reason:
		mind.note(&"failure", plan.address, reason)
