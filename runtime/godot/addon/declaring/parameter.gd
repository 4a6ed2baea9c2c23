extends RefCounted
## An exported variable of a game's script, as Skulk declares a parameter.

const SkulkPart = preload("../engine/part.gd")

const _TYPES := {
	TYPE_BOOL: "bool",
	TYPE_INT: "int",
	TYPE_FLOAT: "float",
	TYPE_STRING: "string",
	TYPE_STRING_NAME: "string",
	TYPE_VECTOR2: "point",
}
const _KEY_TYPES := ["bool", "int", "float", "string", "point", "actor", "enum", "list", "trigger"]

var fields := {}
## Why it cannot be a parameter, or "".
var fault := ""


func _init(property: Dictionary, value: Variant, doc: String, kind: String) -> void:
	fields = {"name": property.name, "doc": doc}
	if property.type == TYPE_OBJECT and property.hint == PROPERTY_HINT_NONE:
		_as_key(property.hint_string.split(" ", false), kind)
	elif property.type == TYPE_ARRAY:
		_as_list(value)
	elif property.type not in _TYPES:
		fault = "Skulk has no type for %s" % type_string(property.type)
	elif property.hint == PROPERTY_HINT_ENUM:
		_as_enum(property, value)
	elif value is Vector2:
		_as_point(value)
	elif value is String and property.hint_string == "actor":
		fields.merge(
			{"types": [{"name": "actor"}], "nullable": true, "default": value if value else null}
		)
	elif value is float and not is_finite(value):
		fault = "its default must be a finite number"
	else:
		fields.merge({"types": [{"name": _TYPES[property.type]}], "default": value})
		if property.hint == PROPERTY_HINT_RANGE:
			_limit(property.hint_string.split(","))


func _as_key(words: PackedStringArray, kind: String) -> void:
	fields.merge({"role": "key", "types": []})
	for word in words:
		if word in _KEY_TYPES:
			fields.types.append({"name": word})
		elif word in ["reads", "writes"]:
			fields[word] = true
		elif word == "optional":
			fields.default = null
		else:
			fault = "%s is not reads, writes, optional or one of %s" % [word, ", ".join(_KEY_TYPES)]
	if "reads" not in words and "writes" not in words:
		fields.merge({"reads": "trigger" not in words, "writes": kind != "condition"})


func _as_list(items: Array) -> void:
	var item := items.get_typed_builtin()
	if item in _TYPES and item not in [TYPE_VECTOR2, TYPE_STRING_NAME]:
		fields.types = [{"name": "list", "of": {"name": _TYPES[item]}}]
		fields.default = items
	else:
		fault = "a list must be an Array of bool, int, float or String"


func _as_enum(property: Dictionary, value: Variant) -> void:
	var names := Array(property.hint_string.split(","))
	if value is int:
		var numbers := SkulkPart.numbers_of_enum(property)
		names = numbers.keys()
		value = numbers.find_key(value)
	fields.types = [{"name": "enum", "values": names}]
	fields.default = value if str(value) in names else names[0]


func _as_point(point: Vector2) -> void:
	fields.types = [{"name": "point"}]
	if point.is_finite():
		# As text it has no more digits than its 32 bits hold.
		var parts := var_to_str(point).trim_prefix("Vector2(").trim_suffix(")").split_floats(",")
		fields.default = Array(parts)
	else:
		fields.merge({"nullable": true, "default": null})


func _limit(hints: PackedStringArray) -> void:
	var scale := 1.0
	for hint in hints:
		if hint == "radians_as_degrees":
			scale = PI / 180
			fields.unit = "rad"
		elif hint == "degrees" or hint.begins_with("suffix:"):
			fields.unit = "°" if hint == "degrees" else hint.trim_prefix("suffix:")
	if "or_less" not in hints:
		fields.minimum = hints[0].to_float() * scale
	if "or_greater" not in hints:
		fields.maximum = hints[1].to_float() * scale
	if fields.default < fields.get("minimum", -INF) or fields.default > fields.get("maximum", INF):
		fault = "its default of %s is outside its range" % fields.default
