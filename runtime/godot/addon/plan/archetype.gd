extends RefCounted
## A kind of agent, with all that it inherits.

const SkulkPlan = preload("plan.gd")
const SkulkPlanData = preload("data.gd")
const SkulkExpression = preload("../expressions/expression.gd")

const _CHOOSE := "archetypes/%s.json: sight.choose"

var name: String
## Its tree with its slots filled, or null.
var plan: SkulkPlan
## What its keys start at.
var keys: Dictionary
## All its fields, such as `team`, `speed` and `sight`, with the defaults filled in.
var fields: Dictionary
## What Skulk has worked out from those for its senses, such as the shapes of its cones.
var derived: Dictionary
## The score of each one in sight, or null.
var choose: SkulkExpression


func _init(data: Dictionary) -> void:
	name = data.name
	keys = SkulkPlanData.values_of(data["keys"])
	fields = data.fields
	derived = SkulkPlanData.value_of(data.derived)
	if data.get("choose"):
		choose = SkulkExpression.new(data.choose, _CHOOSE % name)
	if data.plan:
		plan = SkulkPlan.new(data.plan)


## What its `choose` needs and the game has not supplied, or "".
func lacks(functions: Dictionary) -> String:
	for needed: String in choose.needs if choose else []:
		if needed not in functions:
			return "%s: the game has supplied no function called %s" % [_CHOOSE % name, needed]
	return ""
