extends RefCounted
## A kind of agent, with all that it inherits.

const SkulkPlan = preload("plan.gd")
const SkulkPlanData = preload("data.gd")

var name: String
## Its tree with its slots filled, or null.
var plan: SkulkPlan
## What its keys start at.
var keys: Dictionary
## All its fields, such as `team`, `speed` and `sight`, with the defaults filled in.
var fields: Dictionary
## What Skulk has worked out from those for its senses, such as the shapes of its cones.
var derived: Dictionary


func _init(data: Dictionary) -> void:
	name = data.name
	keys = SkulkPlanData.values_of(data["keys"])
	fields = data.fields
	derived = SkulkPlanData.value_of(data.derived)
	if data.plan:
		plan = SkulkPlan.new(data.plan)
