extends "../../engine/setting.gd"
## Leads from its node, a state of a State Machine, to a state of that machine or of one round it.

const SkulkNode = preload("../../engine/node.gd")

## The state's address.
var to := ""
var on := "always"
var condition: SkulkExpression
var trigger: SkulkKey
var after := 0.0
var assignments: SkulkExpression
var urgent := false
var interval := 0.2

## The machine that tests it, and the one that has the state to which it leads.
var source: SkulkNode
var destination: SkulkNode
var kept := []
## The first frame at which its latest test may differ, though none of its keys has changed.
var until := NEVER


func is_general() -> bool:
	return false


## Whether it holds. The state was `entered` at that frame, and must last for at `least` that many.
func test(entered: int, least: int) -> bool:
	until = NEVER
	if plan.bound and read_bound():
		return false
	var ready := entered + maxi(least, SkulkClock.frames(after))
	if mind.frame < ready:
		until = ready
		return false
	if trigger:
		if not mind.is_pending(trigger):
			return false
		until = trigger.expiry
	return _test_condition() if condition else true


func _test_condition() -> bool:
	if not condition.polled:
		return condition.run.call(mind)
	if on != "always":
		mind.effects += 1
		until = mind.frame + 1
		return condition.run.call(mind)
	kept = condition.poll(mind, interval, kept)
	until = mini(until, kept[1])
	return kept[0]
