extends "../engine/polled_condition.gd"
## The base of conditions on a point or an actor. It refuses one that is unset or has gone.

const SkulkAgent = preload("agent.gd")

var target: Variant
var want := true


func passes(_agent: SkulkAgent, _at: Vector2) -> bool:
	return true


func check() -> bool:
	if not (mind.body is SkulkAgent and mind.body.world):
		return false
	var at: Vector2 = mind.body.place_of(target)
	return at != Vector2.INF and passes(mind.body, at) == want
