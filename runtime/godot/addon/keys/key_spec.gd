extends RefCounted
## A declared key.

const SkulkValueType = preload("value_type.gd")
const SkulkPlanData = preload("../plan/data.gd")

var name: String
var type: SkulkValueType
var default: Variant
var scope: String
## For a trigger, the frames that a firing waits to be used. It is 0 for any other key.
var expires: int
## What two declarations of one shared key must agree on.
var signature: String
## The same, whatever the default is, and however long a firing waits.
var kind: String


func _init(data: Dictionary) -> void:
	name = data.name
	type = SkulkValueType.new(data.type)
	default = SkulkPlanData.value_of(data.default)
	scope = data.scope
	expires = data.get("expires", 0)
	signature = JSON.stringify([data.type, data.default, expires])
	kind = JSON.stringify([data.type, expires > 0])


## Made by a node for its own use; a tree cannot name it.
func is_hidden() -> bool:
	return type.name == &"any"


func is_declared() -> bool:
	return not is_hidden() and name.get_slice(".", 0) != "self"


## What events call the key. A shared one's starts with "/", and says who shares it.
func subject(label: String, team: String) -> String:
	if scope == "agent":
		return label
	return "/world/" + name if scope == "world" else "/team/%s/%s" % [team, name]
