extends RefCounted
## A part's own state as the studio shows it: a built-in one's as Skulk's twin of it has it, and a
## game's own as text.

const SkulkPart = preload("../engine/part.gd")
const SkulkRepeater = preload("../engine/repeater.gd")
const SkulkService = preload("../engine/service.gd")
const SkulkPolledCondition = preload("../engine/polled_condition.gd")
const SkulkRating = preload("../engine/rating.gd")

## The field that marks a part's others as text.
const AS_TEXT := ""
const _MOST_ITEMS := 12
const _MOST_LETTERS := 200
# By type, the fields that are a variable of the same name, with or without a "_" before it.
const _ALIKE := {
	"Check": ["_kept"],
	"Commit": ["awaited"],
	"Cooldown": ["_left"],
	"Flee": ["_began_at", "_is_breaking_out", "_cornered_until"],
	"FromAnyState": ["kept"],
	"KeepDistance": ["_faced", "_goal", "_due"],
	"KeyTest": ["_at_entry"],
	"LookAround": ["_ahead", "_made", "_until"],
	"Loop": ["_passes"],
	"MoveDirectly": ["_was_at", "_checked"],
	"MoveTo": ["_ordered"],
	"Parallel": ["awaited"],
	"SimpleParallel": ["awaited", "_idling"],
	"StateMachine": ["current", "_entered", "_has_ended", "_idling", "arriving_by"],
	"Stub": ["_starts", "_until"],
	"StubService": ["_runs"],
	"Transition": ["kept"],
	"TurnTo": ["_ordered"],
	"UtilitySelector": ["_next_scoring", "_switch_waiting"],
	"Wait": ["_until"],
	"WaitFor": ["_kept"],
	"WalkPatrol": ["_index", "_direction", "_goal", "_leaves"],
}
# What stands for none in those, where Skulk has null.
const _NONE := {"kept": [], "left": -1, "entered": -1, "leaves": -1}

static var _own_variables: Dictionary[GDScript, Array] = {}


## Whether its script is the game's, whatever its type is called.
static func is_own(part: SkulkPart) -> bool:
	return part.get_script() != part.mind.runner.registry.built_in.get(part.plan.type)


static func of_built_in(part: SkulkPart, type: String) -> Dictionary:
	var state := _of_kind(part)
	for variable: String in _ALIKE.get(type, []):
		var name := variable.trim_prefix("_")
		var value: Variant = part.get(variable)
		var is_none: bool = value is Vector2 and not value.is_finite()
		state[name] = null if is_none or (name in _NONE and value == _NONE[name]) else value
	match type:
		"Commit":
			state.kept_back = _as_success(part.kept_back)
		"ForEach":
			state.remaining = part._at_entry.slice(part._next)
		"NextWaypoint":
			state.staying_until = part._staying_until if part._staying_until else null
		"OnTrigger":
			state.active = part._is_active
		"Parallel":
			state.merge({"ended": _ended(part), "succeeded": _as_success(part._verdict)})
		"RandomSelector":
			state.order = _addresses(part, part._order)
		"SimpleParallel":
			state.main_succeeded = _as_success(part._main_result)
		"TimeLimit":
			state.entered = maxi(0, part._entered)
		"UtilitySelector":
			state.order = _addresses(part, part._order)
			state.failed = _addresses(part, part._failed)
			state.failed.sort()
	return state


static func of_own(part: SkulkPart) -> Dictionary:
	var texts := {AS_TEXT: ""}
	for variable: String in _variables_of(part.get_script()):
		var value: Variant = part.get(variable)
		if variable in part.plan.values or variable in part.plan.keys:
			continue
		if value is Array and value.size() > _MOST_ITEMS:
			texts[variable] = str(value.slice(0, _MOST_ITEMS)).trim_suffix("]") + ", …]"
		else:
			texts[variable] = JSON.stringify(value) if value is String else str(value)
		if texts[variable].length() > _MOST_LETTERS:
			texts[variable] = texts[variable].left(_MOST_LETTERS) + "…"
	return texts


static func _of_kind(part: SkulkPart) -> Dictionary:
	if part is SkulkRepeater:
		return {"between_passes": part.between_passes, "idling": part.idling}
	if part is SkulkService:
		return {"last_run": part._due - part._period if part._is_running else null}
	if part is SkulkPolledCondition:
		return {"last_answer": part._last_answer, "next_test": part._next_test}
	if part is SkulkRating:
		return {"latest": part._latest if part._latest >= 0 else null}
	return {}


static func _as_success(result: int) -> Variant:
	return result == SkulkPart.SUCCESS if result >= SkulkPart.SUCCESS else null


static func _addresses(node: SkulkPart, indexes: Array) -> Array:
	return indexes.map(func(index: int) -> String: return node.plan.children[index].address)


static func _ended(parallel: SkulkPart) -> Dictionary:
	var ended := {}
	var addresses := _addresses(parallel, parallel._ended)
	for at: int in parallel._results.size():
		ended[addresses[at]] = _as_success(parallel._results[at])
	return ended


# Without those of the add-on's script that it extends.
static func _variables_of(script: GDScript) -> Array:
	if script not in _own_variables:
		var base := script
		while not base.resource_path.begins_with("res://addons/skulk/") or base == script:
			base = base.get_base_script()
		var inherited := _names_in(base)
		_own_variables[script] = _names_in(script).filter(
			func(name: String) -> bool: return name not in inherited
		)
	return _own_variables[script]


static func _names_in(script: GDScript) -> Array:
	var names := []
	for property in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			names.append(String(property.name))
	return names
