extends RefCounted
## The scripts of node types: the add-on's own, and a game's, by `register`.

const SkulkPart = preload("part.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkCatalog = preload("../nodes/catalog.gd")
const SkulkPlan = preload("../plan/plan.gd")
const SkulkPartPlan = preload("../plan/part_plan.gd")
const SkulkScriptFolder = preload("../declaring/script_folder.gd")

const _OF_BODIES := "res://addons/skulk/bodies/nodes/%s.gd"

## The add-on's own.
var built_in: Dictionary = SkulkCatalog.SCRIPTS

var _registered: Dictionary[String, GDScript] = {}
var _variables: Dictionary[GDScript, Array] = {}
var _checked: Dictionary[SkulkPlan, bool] = {}


func register(type: String, script: GDScript) -> void:
	_registered[type] = script
	_checked.clear()


func register_folder(folder: String) -> void:
	var found := SkulkScriptFolder.new(folder)
	for fault in found.faults:
		push_error("Skulk: " + fault)
	for type in found.scripts:
		register(type, found.scripts[type])


## Null if there is none.
func script_of(part: SkulkPartPlan) -> GDScript:
	if part.own or part.type in _registered:
		return _registered.get(part.type)
	return built_in.get(part.type)


## The names of those that are not declared as objects.
func variables_of(script: GDScript) -> Array:
	if script not in _variables:
		_variables[script] = []
		for property in script.get_script_property_list():
			if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.type != TYPE_OBJECT:
				_variables[script].append(property.name)
	return _variables[script]


## All that a plan needs and the game has not supplied, one to a line; or "".
func lacks(plan: SkulkPlan, functions: Dictionary) -> String:
	if plan in _checked:
		return ""
	var lines := {}  # As a set.
	for part: SkulkPartPlan in plan.parts.values():
		for fault in _script_faults(part):
			lines["%s: %s" % [part.where(), fault]] = true
		for name in part.needs:
			if name not in functions:
				lines["%s: the game has supplied no function called %s" % [part.where(), name]] = true
	if not lines:
		_checked[plan] = true
	return "\n".join(lines.keys())


func _script_faults(part: SkulkPartPlan) -> PackedStringArray:
	var script := script_of(part)
	if (
		not script
		and not part.own
		and ResourceLoader.exists(_OF_BODIES % part.type.to_snake_case())
	):
		return ["%s needs a body; give this tree's archetype to a SkulkAgent" % part.type]
	if not script:
		return ["the game has registered no script for the %s %s" % [part.kind, part.type]]
	if part.type not in _registered:
		return []
	var probe: Object = script.new()
	var faults: PackedStringArray = []
	if is_instance_of(probe, SkulkScriptFolder.BASES.get(part.kind, SkulkPart)):
		faults = _parameter_faults(part, probe)
	else:
		faults.append("the script of %s must extend Skulk%s" % [part.type, part.kind.capitalize()])
	if probe is not RefCounted:
		probe.free()
	return faults


func _parameter_faults(part: SkulkPartPlan, probe: SkulkPart) -> PackedStringArray:
	var faults: PackedStringArray = []
	var parameters := part.values.keys() + part.keys.keys()
	for binding in part.bound:
		parameters.append(binding.name)
	for parameter: String in parameters:
		if parameter not in probe:
			faults.append("the script of %s needs a variable called %s" % [part.type, parameter])
		elif parameter in part.keys and probe.get(parameter) != null:
			faults.append("the variable %s of %s must be a SkulkKey" % [parameter, part.type])
		elif parameter in part.values and not _takes(probe, parameter, part.values[parameter]):
			var value := str(part.values[parameter])
			faults.append("the variable %s of %s cannot hold %s" % [parameter, part.type, value])
	return faults


# Godot converts or drops a value of another type without a word.
static func _takes(probe: SkulkPart, parameter: String, value: Variant) -> bool:
	probe.assign(parameter, value)
	var held: Variant = probe.get(parameter)
	if held is Vector2 or held is StringName or value == null:
		return true
	if held is int and value is String:
		return value in probe.choices_of(parameter)
	return SkulkValues.same(held, value)
