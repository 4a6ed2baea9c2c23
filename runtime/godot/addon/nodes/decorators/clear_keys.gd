extends "../../engine/attachment.gd"
## Puts keys back to their defaults when its node ends or is aborted. A waiting trigger is used up.

var keys := []


func end() -> void:
	restart()
	for label: String in keys:
		mind.consume(mind.keys[label])


## A trigger is left waiting, since it may be what the node is restarting for.
func restart() -> void:
	mind.effects += 1
	for label: String in keys:
		var key := mind.keys[label]
		if not key.spec.expires:
			key.value = key.spec.default


## Its node goes on, so the keys are still in use.
func detach() -> void:
	pass
