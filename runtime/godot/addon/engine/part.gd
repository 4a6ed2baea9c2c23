extends Object
## One agent's copy of a node, decorator or service. Its mind makes it and frees it.
##
## Each parameter is given to the variable of its name. Its other variables are saved with the game,
## apart from those that hold objects.

enum { INVALID, RUNNING, SUCCESS, FAILURE }

const SkulkClock = preload("clock.gd")
const SkulkMind = preload("mind.gd")
const SkulkKey = preload("../keys/key.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkPartPlan = preload("../plan/part_plan.gd")
const SkulkExpression = preload("../expressions/expression.gd")

const NEVER := SkulkClock.NEVER
const EVERY_KEY := -1

var mind: SkulkMind
var plan: SkulkPartPlan


## Called once, when the whole of its tree has been built.
func setup() -> void:
	pass


## Called in place of `setup` when a live edit has kept it. It has its new `plan` and parameters.
func follow_edit(_old: SkulkPartPlan) -> void:
	pass


## For its mind, in a live edit: lets go of all that its old plan gave it.
func unlink() -> void:
	for parameter: String in plan.keys.keys() + plan.values.keys():
		if get(parameter) is Object:
			set(parameter, null)


## Gives a parameter its value. A point becomes a Vector2 if its variable is one.
func assign(parameter: StringName, value: Variant) -> void:
	var held: Variant = get(parameter)
	if held is Vector2:
		set(parameter, Vector2(value[0], value[1]) if value is Array else Vector2.INF)
	elif held is Array and held.is_typed() and value is Array:
		held.assign(value)
	elif held is String and value == null:
		set(parameter, "")
	elif held is int and value is String:
		set(parameter, choices_of(parameter).get(value, value))
	else:
		set(parameter, value)


## The number for each of Skulk's names, if that variable is an exported enum.
func choices_of(parameter: StringName) -> Dictionary:
	for property: Dictionary in get_script().get_script_property_list():
		if property.name == parameter and property.hint == PROPERTY_HINT_ENUM:
			return numbers_of_enum(property)
	return {}


static func numbers_of_enum(property: Dictionary) -> Dictionary:
	var numbers := {}
	var number := -1
	for choice: String in property.hint_string.split(","):
		number = choice.get_slice(":", 1).to_int() if ":" in choice else number + 1
		numbers[choice.get_slice(":", 0).to_snake_case()] = number
	return numbers


## Reads the parameters that are bound to keys. Returns why one cannot be used, or "".
func read_bound(following := false) -> String:
	for binding in plan.bound:
		if binding.follows or not following:
			var value: Variant = binding.coerce(mind.keys[binding.label].stored)
			if binding.fault:
				return (
					"%s comes from the key %s, and %s"
					% [binding.name, binding.label, binding.fault]
				)
			assign(binding.name, value)
	return ""


func save() -> Dictionary:
	var saved := {}
	for variable: String in mind.runner.registry.variables_of(get_script()):
		if variable not in plan.values and SkulkValues.is_plain(get(variable)):
			saved[variable] = get(variable)
	return saved


func restore(saved: Dictionary) -> void:
	for variable: String in saved:
		set(variable, saved[variable])
