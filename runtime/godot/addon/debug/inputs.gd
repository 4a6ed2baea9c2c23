extends RefCounted
## What went into a test that the studio cannot work out again from the keys.

const SkulkPart = preload("../engine/part.gd")
const SkulkPolledCondition = preload("../engine/polled_condition.gd")
const SkulkExpression = preload("../expressions/expression.gd")
const SkulkPlan = preload("../plan/plan.gd")
const SkulkPlain = preload("plain.gd")
const SkulkShown = preload("shown.gd")

# What each call in an expression gave, by its span in the source.
var _answers := {}
var _draws := 0
var _followed: Dictionary[SkulkPlan, bool] = {}


static func is_logged(part: SkulkPart) -> bool:
	return part is SkulkPolledCondition or SkulkShown.is_own(part)


## Makes its expressions report.
func follow(plan: SkulkPlan) -> void:
	if plan in _followed:
		return
	_followed[plan] = true
	for address in plan.parts:
		for value: Variant in plan.parts[address].values.values():
			if value is SkulkExpression:
				value.report_as(address)


func begin_expression() -> void:
	_answers.clear()


func note_answer(span: Array, answer: Variant) -> void:
	_answers[span] = SkulkPlain.value_of(answer)


func basis_of_expression() -> Array:
	return [[], _answers.keys().map(func(span: Array) -> Array: return [span, _answers[span]])]


func begin_check(part: SkulkPart) -> void:
	_draws = part.mind.dice.draws
	if SkulkShown.is_own(part):
		for label in part.mind.keys:
			part.mind.keys[label].was_read = false


## A script can reach the scene and the clock unseen, so it is never said not to have.
func basis_of_check(part: SkulkPart) -> Array:
	if not SkulkShown.is_own(part):
		return [[], ["world"]]
	var keys := part.mind.keys
	var read := keys.keys().filter(func(label: String) -> bool: return keys[label].was_read)
	return [read, ["dice", "game"] if part.mind.dice.draws != _draws else ["game"]]
