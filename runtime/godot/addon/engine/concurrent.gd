extends "composite.gd"
## A composite that runs several children at once.


## While an abort waits for a committed child, the others are not visited, so they start nothing.
func holds_still(step: SkulkNode) -> bool:
	if awaited != mind.frame or step.node.put_off():
		return false
	mind.changed = EVERY_KEY  # What changes meanwhile must be tested if it does go on.
	return true


## Aborts its children, but runs on those that are committed. Returns whether any is.
func wind_down(first_unvisited: int) -> bool:
	var waiting := false
	for index in steps.size():
		var step := steps[index]
		if plan.may_commit and step.node.put_off():
			waiting = index < first_unvisited or step.resume() == RUNNING or waiting
		elif step.node.status == RUNNING:
			step.abort()
	return waiting
