class_name SkulkPartPlan
extends RefCounted
## A node, decorator or service of a plan, which all its agents share. Keys go by their labels.

const SkulkBinding = preload("binding.gd")
const SkulkPlanData = preload("data.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkExpression = preload("../expressions/expression.gd")

# The variables of the expressions whose names GDScript has taken.
const _RENAMED := {"script": "assignments", "do": "assignments", "when": "condition"}

var type: String
var kind: String
var address: String
var name: String
var file: String
## Whether its type is the game's, whatever it is called.
var own: bool
## The parameters that have a value or an expression.
var values: Dictionary
## The parameters that name a key.
var keys: Dictionary
var bound: Array[SkulkBinding] = []
## What a subtree's keys are set to on entry.
var gives: Dictionary
## The bits of the keys that it reads for as long as it is active.
var mask := 0
## Those, and the keys that it reads only on entry.
var entry_mask := 0
## Its decorators, and then its services.
var attachments: Array[SkulkPartPlan] = []
var children: Array[SkulkPartPlan] = []
## Whether any node beneath it has a Commit.
var may_commit := false
## The game's functions that its expressions call.
var needs: Array[String] = []


## `bits` has the bit of each key that something can wait on, and gets those that it lacks.
func _init(data: Dictionary, bits: Dictionary) -> void:
	type = data.type
	kind = data.kind
	address = data.address
	name = data.name
	file = data.file
	own = data.get("own", false)
	values = SkulkPlanData.values_of(data.get("values", {}))
	keys = data.get("keys", {})
	gives = SkulkPlanData.values_of(data.get("gives", {}))
	for parameter: String in data.get("expressions", {}):
		var expression := SkulkExpression.new(data.expressions[parameter], where())
		values[_RENAMED.get(parameter, parameter)] = expression
		needs.append_array(expression.needs)
	for parameter: String in data.get("bound", {}):
		bound.append(SkulkBinding.new(parameter, data.bound[parameter]))
	mask = _mask_of(data.get("follows", []), bits)
	entry_mask = mask | _mask_of(data.get("reads_on_entry", []), bits)
	for part: Dictionary in data.get("decorators", []) + data.get("services", []):
		attachments.append(get_script().new(part, bits))
	for part: Dictionary in data.get("children", []):
		var child: SkulkPartPlan = get_script().new(part, bits)
		children.append(child)
		may_commit = may_commit or child.may_commit
		for attachment in child.attachments:
			may_commit = may_commit or attachment.type == "Commit"


## How an error names it.
func where() -> String:
	return "%s: %s (%s)" % [file, name, address]


func is_bound(parameter: StringName) -> bool:
	return bound.any(func(binding: SkulkBinding) -> bool: return binding.name == parameter)


func has_type_of(other: SkulkPartPlan) -> bool:
	return type == other.type and own == other.own


func has_settings_of(other: SkulkPartPlan) -> bool:
	return keys == other.keys and SkulkValues.same(_settings(), other._settings())


func _settings() -> Array:
	var settings := bound.map(func(one: SkulkBinding) -> Array: return [one.name, one.label])
	for parameter: String in values:
		var value: Variant = values[parameter]
		settings.append(
			[parameter, [value.source, value.reads] if value is SkulkExpression else value]
		)
	settings.sort_custom(func(a: Array, b: Array) -> bool: return String(a[0]) < String(b[0]))
	return settings


# Past 63 keys, some share a bit. That can only wake an agent that would have done nothing.
static func _mask_of(labels: Array, bits: Dictionary) -> int:
	var found := 0
	for label: String in labels:
		found |= bits.get_or_add(label, 1 << bits.size() % 63)
	return found
