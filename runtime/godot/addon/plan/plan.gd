extends RefCounted
## A compiled tree with its subtrees expanded, which all its agents share.

const SkulkKeySpec = preload("../keys/key_spec.gd")
const SkulkPartPlan = preload("part_plan.gd")

var name: String
## A saved state fits the plan that has the same one.
var digest: String
var keys: Dictionary[String, SkulkKeySpec] = {}
## The bit of each key that something can wait on.
var bits := {}
var root: SkulkPartPlan
## By address.
var parts: Dictionary[String, SkulkPartPlan] = {}


func _init(data: Dictionary) -> void:
	name = data.name
	digest = data.digest
	for label: String in data["keys"]:
		keys[label] = SkulkKeySpec.new(data["keys"][label])
	root = SkulkPartPlan.new(data.root, bits)
	_index(root)


func _index(part: SkulkPartPlan) -> void:
	parts[part.address] = part
	for one: SkulkPartPlan in part.attachments + part.children:
		_index(one)
