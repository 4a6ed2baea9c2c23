extends RefCounted
## An expression or script that Skulk has checked, as a function of a mind. Nothing is parsed here.

const SkulkClock = preload("../engine/clock.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkPlanData = preload("../plan/data.gd")
const SkulkArithmetic = preload("arithmetic.gd")
const SkulkFunctions = preload("functions.gd")

## `run.call(mind)` gives a bool for a condition; a number or null; or why a script stopped, or "".
var run: Callable
var source: String
var reads: Array
## It asks the world or the clock, so its value can change with no key changing.
var polled: bool
var random: bool
## It is polled or random, or calls a function of the game.
var asks: bool
## The game's functions that it calls.
var needs: Array[String] = []

# What `report_as` builds from, until it has.
var _term := {}
var _place: String


## `place` is how an error names it.
func _init(data: Dictionary, place: String) -> void:
	source = data.source
	reads = data.get("reads", [])
	polled = data.get("polled", false)
	random = data.get("random", false)
	asks = data.get("asks", false)
	run = _build(data.term, needs, place, false)
	if asks and data.term.op != "script":
		_term = data.term
		_place = place


## For the debugger. From now on, one that `asks` tells what it gave, and what each call in it did.
func report_as(address: String) -> void:
	if _term:
		run = _reported.bind(_build(_term, [], _place, true), address)
		_term = {}


## Keeps an answer until its interval passes or a key changes. It takes and gives
## [the answer, the frame when it goes stale, the keys' values]; or takes [] to test afresh.
func poll(mind: SkulkMind, interval: float, kept: Array) -> Array:
	var values := []
	for label: String in reads:
		values.append(mind.keys[label].stored)
	if kept and mind.frame < kept[1] and SkulkValues.same(values, kept[2]):
		return kept
	mind.effects += 1
	return [run.call(mind), mind.frame + maxi(1, SkulkClock.frames(interval)), values]


static func _build(
	term: Dictionary, asked: Array[String], place: String, reports: bool
) -> Callable:
	var parts: Array[Callable] = []
	for part: Dictionary in term.get("parts", []):
		parts.append(_build(part, asked, place, reports))
	var name: String = term.get("name", "")
	var choices: Array = term.get("choices", [])
	var built: Callable
	match term.op:
		"constant":
			built = _constant.bind(SkulkPlanData.value_of(term.get("value")))
		"key":
			built = _key.bind(name)
		"test":
			built = _test.bind(parts[0], choices)
		"number":
			built = _number.bind(parts[0])
		"not":
			built = _not.bind(parts[0])
		"and":
			built = _choice.bind(parts[0], parts[1], _constant.bind(false))
		"or":
			built = _choice.bind(parts[0], _constant.bind(true), parts[1])
		"?":
			built = _choice.bind(parts[0], parts[1], parts[2])
		"+", "-", "*", "/", "%":
			built = _arithmetic.bind(StringName(term.op), parts[0], parts[1])
		"==", "!=", "<", "<=", ">", ">=":
			built = _comparison.bind(term.op, parts[0], parts[1], choices)
		"in":
			built = _is_in.bind(parts[0], parts[1])
		"list":
			built = _list.bind(parts)
		"index":
			built = _index.bind(parts[0], parts[1])
		"call":
			built = _call.bind(SkulkFunctions.named(name), parts)
		"ask":
			asked.append(name)
			built = _call.bind(_ask.bind(name, place), parts)
		"=":
			built = _assignment.bind(name, parts[0])
		"script":
			built = _script.bind(parts)
	if reports and "span" in term:
		return _answered.bind(built, [int(term.span[0]), int(term.span[1])])
	return built


static func _reported(mind: SkulkMind, whole: Callable, address: String) -> Variant:
	mind.explain(&"ask", address)
	var value: Variant = whole.call(mind)
	mind.explain(&"asked", address, value)
	return value


static func _answered(mind: SkulkMind, part: Callable, span: Array) -> Variant:
	var value: Variant = part.call(mind)
	mind.explain(&"answer", "", [span, value])
	return value


static func _constant(_mind: SkulkMind, value: Variant) -> Variant:
	return value


static func _key(mind: SkulkMind, label: String) -> Variant:
	return mind.keys[label].stored


static func _test(mind: SkulkMind, part: Callable, choices: Array) -> bool:
	return SkulkValues.is_set(part.call(mind), choices)


static func _number(mind: SkulkMind, part: Callable) -> Variant:
	return SkulkValues.sane(part.call(mind))


static func _not(mind: SkulkMind, part: Callable) -> bool:
	return not part.call(mind)


static func _choice(mind: SkulkMind, test: Callable, chosen: Callable, other: Callable) -> Variant:
	return chosen.call(mind) if test.call(mind) else other.call(mind)


static func _arithmetic(mind: SkulkMind, op: StringName, a: Callable, b: Callable) -> Variant:
	return SkulkArithmetic.apply(op, a.call(mind), b.call(mind))


static func _comparison(
	mind: SkulkMind, op: String, a: Callable, b: Callable, choices: Array
) -> bool:
	return SkulkValues.passes(a.call(mind), op, b.call(mind), choices)


static func _is_in(mind: SkulkMind, item: Callable, list: Callable) -> bool:
	var value: Variant = item.call(mind)
	var items: Variant = list.call(mind)
	return items != null and SkulkValues.contains(items, value)


static func _list(mind: SkulkMind, parts: Array[Callable]) -> Array:
	var values := []
	for part in parts:
		values.append(part.call(mind))
	return values


static func _index(mind: SkulkMind, list: Callable, index: Callable) -> Variant:
	var items: Variant = list.call(mind)
	var at: Variant = index.call(mind)
	if items == null or at == null or at < -items.size() or at >= items.size():
		return null
	return items[int(at)]


static func _call(mind: SkulkMind, function: Callable, parts: Array[Callable]) -> Variant:
	var arguments := _list(mind, parts)
	return null if null in arguments else SkulkValues.sane(function.call(mind, arguments))


# The game's functions take and give a point as a Vector2.
static func _ask(mind: SkulkMind, arguments: Array, name: String, place: String) -> Variant:
	var given := [mind]
	for argument: Variant in arguments:
		given.append(Vector2(argument[0], argument[1]) if argument is Array else argument)
	var answer: Variant = mind.runner.functions[name].callv(given)
	match typeof(answer):
		TYPE_NIL:
			return null
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [float(answer.x), float(answer.y)] if Vector2(answer).is_finite() else null
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME, TYPE_ARRAY:
			if name != "position_of":
				return String(answer) if answer is StringName else answer
	mind.complain(place, "the function %s cannot give a %s" % [name, type_string(typeof(answer))])
	return null


static func _assignment(mind: SkulkMind, label: String, part: Callable) -> String:
	var key := mind.keys[label]
	var fault := key.write(part.call(mind))
	return "%s cannot be set: %s" % [key.spec.name, fault] if fault else ""


static func _script(mind: SkulkMind, assignments: Array[Callable]) -> String:
	for assignment in assignments:
		var reason: String = assignment.call(mind)
		if reason:
			return reason
	return ""
