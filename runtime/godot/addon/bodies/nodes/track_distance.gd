extends "../../engine/service.gd"
## Writes the metres to what a key holds, to the nearest 0.1; or null while that is unset.

const SkulkAgent = preload("../agent.gd")

var to: SkulkKey
var into: SkulkKey


func run() -> void:
	var has_body: bool = mind.body is SkulkAgent and mind.body.world
	var gap: float = mind.body.at.distance_to(mind.body.place_of(to.stored)) if has_body else INF
	var steps := 1 if into.spec.type.name == &"int" else 10
	into.value = roundf(gap * steps) / steps if gap < INF else null
