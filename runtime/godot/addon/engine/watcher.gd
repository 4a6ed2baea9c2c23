extends RefCounted
## A selector's watch on the conditions of one node that it has moved past.

const SkulkCondition = preload("condition.gd")
const SkulkValues = preload("../keys/values.gd")

var address: String
## The node's own, after those of each node between the selector and it.
var conditions: Array[SkulkCondition]
var notifying: Array[SkulkCondition] = []
var is_open := false
var seen := []


## The addresses of its conditions.
func tested() -> Array:
	return conditions.map(func(condition: SkulkCondition) -> String: return condition.plan.address)


## Updates what it remembers, and returns whether it fires.
func look() -> bool:
	var is_news := not is_open
	if notifying:
		var before := seen
		seen = []
		for condition in notifying:
			seen.append(condition.observes())
		is_news = is_news or not SkulkValues.same(before, seen)
	for condition in conditions:
		if not condition.holds():
			is_open = false
			return false
	is_open = true
	return is_news
