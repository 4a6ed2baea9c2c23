class_name SkulkValueType
extends RefCounted
## The type of a key or a parameter, which checks values and gives them their stored form.

const SkulkValues = preload("values.gd")

const LARGEST_NUMBER := 1e12
const MOST_ITEMS := 10_000
const EXPECTED := {
	&"bool": "true or false",
	&"int": "a whole number",
	&"float": "a number",
	&"point": "a point [x, y]",
	&"actor": "an entity's id",
	&"asset": "an asset's name",
	&"list": "a list",
}

var name: StringName
## An enum's values.
var choices: Array
## The type of a list's items.
var of: SkulkValueType
## Why the latest value given to `coerce` did not fit, or "".
var fault := ""


func _init(data: Dictionary) -> void:
	name = data.name
	choices = data.get("values", [])
	if data.has("of"):
		of = get_script().new(data.of)


## The value in its stored form. Look at `fault` next.
func coerce(value: Variant) -> Variant:
	fault = ""
	if name == &"any" or (name == &"bool" and value is bool):
		return value
	if value == null:
		return null if name in [&"point", &"actor", &"asset", &"int", &"float"] else _refuse(value)
	match name:
		&"int", &"float":
			return _number(value)
		&"point":
			return _point(value)
		&"list":
			return _list(value)
	return _refuse(value) if name == &"bool" else _text(value)


func _number(value: Variant) -> Variant:
	if not SkulkValues.is_number(value):
		return _refuse(value)
	if absf(value) > LARGEST_NUMBER:
		fault = "%s is past the limit of ±1e+12" % value
		return null
	if name == &"float":
		return float(value)
	return int(value) if floorf(value) == value else _refuse(value)


func _point(value: Variant) -> Variant:
	var pair: Variant = [value.x, value.y] if value is Vector2 or value is Vector2i else value
	if pair is not Array or pair.size() != 2:
		return _refuse(value)
	for coordinate: Variant in pair:
		if not (SkulkValues.is_number(coordinate) and absf(coordinate) <= LARGEST_NUMBER):
			return _refuse(value)
	var point := [float(pair[0]), float(pair[1])]
	point.make_read_only()
	return point


func _list(value: Variant) -> Variant:
	if typeof(value) < TYPE_ARRAY:  # The packed arrays come after it.
		return _refuse(value)
	if value.size() > MOST_ITEMS:
		fault = "the list is past the limit of 10,000 items"
		return null
	var items := []
	for item: Variant in value:
		items.append(of.coerce(item))
		if of.fault:
			fault = of.fault
			return null
	items.make_read_only()
	return items


func _text(value: Variant) -> Variant:
	if (value is String or value is StringName) and (not choices or String(value) in choices):
		return String(value)
	return _refuse(value)


func _refuse(value: Variant) -> Variant:
	var expected: String = EXPECTED.get(name, "text")
	if choices:
		expected = "one of " + ", ".join(choices)
	var shown := JSON.stringify(value) if value is String or value == null else str(value)
	fault = "expected %s, got %s" % [expected, shown]
	return null
