extends RefCounted
## Values as strict JSON, which Godot's own writer does not always give.

const _DEEPEST := 32

# Godot leaves most control characters as they are, and writes one as \v.
static var _suspect := RegEx.create_from_string(r"\\v|[\x01-\x1f]")
static var _escapes := RegEx.create_from_string(r"\\.|[\x01-\x1f]")


## A copy that JSON can hold. Whatever it has no form for becomes text.
static func value_of(value: Variant, depth := 0) -> Variant:
	if value == null or value is bool or value is int or value is String:
		return value
	if value is float:
		return value if is_finite(value) else null
	if value is Vector2:
		return value_of([value.x, value.y])
	if value is Array and depth < _DEEPEST:
		var items := []
		for item: Variant in value:
			items.append(value_of(item, depth + 1))
		return items
	if value is Dictionary and depth < _DEEPEST:
		var fields := {}
		for name: Variant in value:
			fields[str(name)] = value_of(value[name], depth + 1)
		return fields
	return "…" if depth == _DEEPEST else str(value)


## `ready` has more fields, each of which is JSON already.
static func text_of(fields: Dictionary, ready := {}) -> String:
	var text := JSON.stringify(fields, "", false, true)
	if _suspect.search(text):
		text = _escaped(text)
	var members: PackedStringArray = []
	if fields:
		members.append(text.substr(1, text.length() - 2))
	for name: String in ready:
		members.append("%s:%s" % [_escaped(JSON.stringify(name)), ready[name]])
	return "{%s}" % ",".join(members)


static func _escaped(text: String) -> String:
	var pieces: PackedStringArray = []
	var done := 0
	for found in _escapes.search_all(text):
		var piece := found.get_string().replace("\\v", "\v")
		if piece.length() == 1:
			pieces.append(text.substr(done, found.get_start() - done))
			pieces.append("\\u%04x" % piece.unicode_at(0))
			done = found.get_end()
	return "".join(pieces) + text.substr(done)
