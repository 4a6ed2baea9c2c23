extends RefCounted
## A parameter that comes from a key, and the values that it can use.

const SkulkValues = preload("../keys/values.gd")
const SkulkValueType = preload("../keys/value_type.gd")
const SkulkPlanData = preload("data.gd")

var name: StringName
var label: String
## Whether it is read again while its node runs.
var follows: bool
## Why the latest value given to `coerce` cannot be used, or "".
var fault := ""

var _types: Array[SkulkValueType] = []
var _nullable: bool
var _minimum: float = -INF
var _maximum: float = INF


func _init(parameter: String, data: Dictionary) -> void:
	name = parameter
	label = data.key
	follows = data.get("follows", false)
	_nullable = data.get("nullable", false)
	for type: Dictionary in data.get("types", []):
		_types.append(SkulkValueType.new(type))
	if data.has("minimum"):
		_minimum = SkulkPlanData.value_of(data.minimum)
	if data.has("maximum"):
		_maximum = SkulkPlanData.value_of(data.maximum)


## The value in its stored form. Look at `fault` next.
func coerce(value: Variant) -> Variant:
	fault = "it is unset" if value == null and not _nullable else ""
	if fault:
		return null
	for type in _types:
		var fitted: Variant = type.coerce(value)
		fault = type.fault
		if not fault:
			fault = _range_fault(fitted) if SkulkValues.is_number(fitted) else ""
			return fitted
	return value


func _range_fault(number: float) -> String:
	if is_nan(number):
		return "it is not a number (NaN)"
	if number < _minimum and _minimum == 0:
		return "%s is negative" % _shown(number)
	if number < _minimum:
		return "%s is below the minimum of %s" % [_shown(number), _shown(_minimum)]
	if number > _maximum:
		return "%s is above the maximum of %s" % [_shown(number), _shown(_maximum)]
	return ""


static func _shown(number: float) -> String:
	return String.num(number, 3).trim_suffix(".0")
