extends RefCounted
## An expression's call of one of the game's functions, which take and give a point as a Vector2.

const SkulkMind = preload("../engine/mind.gd")
const SkulkQuestion = preload("question.gd")

var _name: String
var _place: String
var _has_complained := false


func _init(name: String, place: String) -> void:
	_name = name
	_place = place


## It is static because a method's Callable would not keep its question alive.
static func ask(mind: SkulkMind, arguments: Array, question: SkulkQuestion) -> Variant:
	return question.answer(mind, arguments)


func answer(mind: SkulkMind, arguments: Array) -> Variant:
	var given := [mind]
	for argument: Variant in arguments:
		given.append(Vector2(argument[0], argument[1]) if argument is Array else argument)
	var found: Variant = mind.runner.functions[_name].callv(given)
	match typeof(found):
		TYPE_NIL:
			return null
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [float(found.x), float(found.y)] if Vector2(found).is_finite() else null
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME, TYPE_ARRAY:
			if _name != "position_of":
				return String(found) if found is StringName else found
	if not _has_complained:
		_has_complained = true
		var kind := type_string(typeof(found))
		push_error("Skulk: %s: the function %s cannot give a %s" % [_place, _name, kind])
	return null
