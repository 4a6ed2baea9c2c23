extends RefCounted
## The forms of the studio's requests and of the plans in them, and a check against those.
##
## A form is a type; the name of another form; [FORM], a list; or an object's fields, in which "*"
## is any name and a name that ends in "?" may be left out or null. TYPE_NIL is any value.

const _DEEPEST := 256
const _TEXTS := [TYPE_STRING]
const REQUESTS := {
	"hello": {"protocol": TYPE_FLOAT, "token?": TYPE_STRING},
	"ping": {},
	"watch": {"agent": TYPE_STRING},
	"pause": {},
	"step": {},
	"resume": {},
	"breakpoints": {"triggers?": ["trigger"]},
	"pass": {"frame": TYPE_FLOAT},
	"write": {"agent": TYPE_STRING, "key": TYPE_STRING, "value": TYPE_NIL},
	"edit":
	{
		"texts?": {"*": TYPE_STRING},
		"trees?": {"*": "plan"},
		"archetypes?": {"*": "archetype"},
		"copies?": {"*": _TEXTS},
	},
	"bye": {},
}
const _NAMED := {
	"trigger":
	{
		"kinds": _TEXTS,
		"id?": TYPE_STRING,
		"in_detail?": TYPE_BOOL,
		"file?": TYPE_STRING,
		"agent?": TYPE_STRING,
		"is_sure?": TYPE_BOOL,
	},
	"archetype":
	{
		"name": TYPE_STRING,
		"fields": {"team": TYPE_STRING},
		"keys": {},
		"derived": {"object": {}},
		"choose?": "expression",
		"plan?": "plan"
	},
	"plan":
	{
		"format": TYPE_FLOAT,
		"name": TYPE_STRING,
		"digest": TYPE_STRING,
		"keys": {"self": "key", "self.team": "key", "*": "key"},
		"root": "part",
	},
	"key":
	{
		"name": TYPE_STRING,
		"type": "type",
		"default": TYPE_NIL,
		"scope": TYPE_STRING,
		"expires?": TYPE_FLOAT,
	},
	"type": {"name": TYPE_STRING, "values?": _TEXTS, "of?": "type"},
	"part":
	{
		"type": TYPE_STRING,
		"kind": TYPE_STRING,
		"address": TYPE_STRING,
		"name": TYPE_STRING,
		"file": TYPE_STRING,
		"own?": TYPE_BOOL,
		"values?": {},
		"keys?": {"*": TYPE_STRING},
		"bound?": {"*": {"key": TYPE_STRING, "types?": ["type"]}},
		"expressions?": {"*": "expression"},
		"gives?": {},
		"follows?": _TEXTS,
		"reads_on_entry?": _TEXTS,
		"decorators?": ["part"],
		"services?": ["part"],
		"children?": ["part"],
	},
	"expression": {"source": TYPE_STRING, "term": "term", "reads?": _TEXTS},
	"term":
	{
		"op": TYPE_STRING,
		"parts?": ["term"],
		"name?": TYPE_STRING,
		"choices?": _TEXTS,
		"span?": [TYPE_FLOAT]
	},
}


## Why a parsed message is no request, or "".
static func fault_of(message: Variant) -> String:
	if message is not Dictionary or message.get("type") is not String:
		return 'a message has no "type"'
	var name := JSON.stringify(message.type.left(40))
	if message.type not in REQUESTS:
		return "the message %s is of an unknown type" % name
	var fault := "it is nested more than %d deep" % _DEEPEST
	if not _is_too_deep(message):
		fault = _misfit(message, REQUESTS[message.type], "$")
	return "the message %s is bad: %s" % [name, fault] if fault else ""


static func _is_too_deep(message: Dictionary) -> bool:
	var level := [message]
	for _depth in _DEEPEST:
		var next := []
		for value: Variant in level:
			if value is Array or value is Dictionary:
				next.append_array(value if value is Array else value.values())
		level = next
		if not level:
			return false
	return true


static func _misfit(value: Variant, form: Variant, place: String) -> String:
	form = _NAMED[form] if form is String else form
	var type: int = form if form is int else typeof(form)
	if type != TYPE_NIL and typeof(value) != type:
		return "expected %s at %s" % [type_string(type), place]
	if form is Dictionary:
		return _misfit_of_fields(value, form, place)
	if form is Array:
		for index: int in value.size():
			var fault := _misfit(value[index], form[0], "%s[%d]" % [place, index])
			if fault:
				return fault
	return ""


static func _misfit_of_fields(value: Dictionary, form: Dictionary, place: String) -> String:
	for field: String in form:
		for name: String in value.keys() if field == "*" else [field.trim_suffix("?")]:
			if field.ends_with("?") and value.get(name) == null:
				value.erase(name)
				continue
			if name not in value:
				return "%s.%s is missing" % [place, name]
			var fault := _misfit(value[name], form[field], "%s.%s" % [place, name])
			if fault:
				return fault
	return ""
