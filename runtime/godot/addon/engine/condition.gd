class_name SkulkCondition
extends "attachment.gd"
## A decorator that refuses its node while `check` is false.
##
## It is tested again when a key that it uses changes. One on the world must be polled.

var abort := "none"


func check() -> bool:
	return true


## Whether its answer can change with no key changing. If so, `holds` must ask for its own wake-ups.
func is_timed() -> bool:
	return false


## The test on entry.
func admits() -> bool:
	if mind.traced:
		return _traced_test()
	if plan.bound and read_bound():
		return false
	mind.acting = self
	var answer := check()
	mind.acting = null
	return answer


## Every later test.
func holds() -> bool:
	return admits()


## Whether a new value of what it `observes` counts as a change, though the answer stays true.
func notifies() -> bool:
	return false


func observes() -> Variant:
	return null


func moved_since_entry() -> bool:
	return false


## Asks for a wake-up at the frame when the passing of time will change its answer.
func wake_on_change() -> void:
	pass


func _traced_test() -> bool:
	mind.explain(&"check", plan.address)
	mind.acting = self
	var answer := not (plan.bound and read_bound()) and check()
	mind.acting = null
	mind.explain(&"checked", plan.address, answer)
	return answer
