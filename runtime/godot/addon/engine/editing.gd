extends RefCounted
## The swap of one running agent's plan for an edited one, which disturbs as little as it can.
##
## A part with the same address and type is kept, as the same object, so its signals stay connected.

const SkulkMind = preload("mind.gd")
const SkulkPart = preload("part.gd")
const SkulkNode = preload("node.gd")
const SkulkAttachment = preload("attachment.gd")
const SkulkCondition = preload("condition.gd")
const SkulkRepeater = preload("repeater.gd")
const SkulkKey = preload("../keys/key.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkPlan = preload("../plan/plan.gd")
const SkulkPartPlan = preload("../plan/part_plan.gd")

var _mind: SkulkMind
var _old: SkulkPlan
var _new: SkulkPlan
var _copies: Dictionary
var _kept: Dictionary[String, SkulkPart] = {}
# The addresses of those that are kept, and were running or on a running node.
var _carried := {}


## `copies` has, by an old file, the others that now hold what it did.
func _init(mind: SkulkMind, plan: SkulkPlan, copies := {}) -> void:
	_copies = copies
	_mind = mind
	_old = mind.plan
	_new = plan


## Call it between frames.
func apply() -> void:
	_mind.frame = _mind.runner.frame
	var renamed := _renamed_key()
	var root: SkulkNode = _mind.parts[_old.root.address]
	if root.status == SkulkPart.RUNNING:
		_abort_what_changed(root, _new.root if _old.root.address == _new.root.address else null)
	if _mind.runner:
		_keep_parts()
	if not _mind.runner:  # The game's code has removed it.
		return
	var values := {}
	for label: String in renamed:
		values[label] = renamed[label].stored
	_redeclare_keys()
	_mind.runner.change_plan(_mind, _new, _kept)
	for label: String in values:
		_mind.keys[label].value = values[label]
	for node in _running():
		if _mind.runner and node.status == SkulkPart.RUNNING:
			_catch_up(node)
	_mind.changed = SkulkPart.EVERY_KEY


# The running nodes, parents first.
func _running() -> Array[SkulkNode]:
	var found: Array[SkulkNode] = []
	for part: SkulkPart in _mind.parts.values():
		if part is SkulkNode and part.status == SkulkPart.RUNNING:
			found.append(part)
	return found


# A file that differs only in its name has been renamed, or is a copy.
func _is_same_file(old: SkulkPartPlan, new: SkulkPartPlan) -> bool:
	return old.file == new.file or new.file in _copies.get(old.file, [])


# The old key by its new label, if one name has given way to another that is declared alike.
func _renamed_key() -> Dictionary:
	var gone := _names_only_in(_old, _new)
	var come := _names_only_in(_new, _old)
	var renamed := {}
	if gone.size() != 1 or come.size() != 1:
		return renamed
	for label in _new.keys:
		var spec := _new.keys[label]
		var key: SkulkKey = _mind.keys.get(label.trim_suffix(come[0]) + gone[0])
		if label in _old.keys or not key or spec.expires or not key.spec.is_declared():
			continue
		if key.spec.signature == spec.signature and key.spec.scope == spec.scope:
			renamed[label] = key
	return renamed


static func _names_only_in(plan: SkulkPlan, other: SkulkPlan) -> Array:
	var names := {}
	for label in plan.keys:
		if label not in other.keys:
			names[plan.keys[label].name] = true
	return names.keys()


func _abort_what_changed(node: SkulkNode, new: SkulkPartPlan) -> void:
	if not new or not _survives(node, new):
		_mind.step_of(node).abort()
		return
	for step in node.steps.duplicate():
		if _mind.runner and step.node.status == SkulkPart.RUNNING:
			var child: SkulkPartPlan = _new.parts.get(step.plan.address)
			_abort_what_changed(step.node, child if child in new.children else null)


func _survives(node: SkulkNode, new: SkulkPartPlan) -> bool:
	if not (node.plan.has_type_of(new) and _is_same_file(node.plan, new)):
		return false
	if node.commit and node.commit.kept_back != SkulkPart.INVALID:
		return (
			node.attachments.size() == new.attachments.size()
			and node.attachments.all(_stays_attached.bind(node))
		)
	for part in node.attachments:
		if part is SkulkRepeater and part.between_passes:
			return _stays_attached(part, node)
	return new.kind == "composite" or node.plan.has_settings_of(new)


# Whether its state, and what it holds, go on meaning the same.
func _stays_attached(part: SkulkAttachment, node: SkulkNode) -> bool:
	var old := part.plan
	var new: SkulkPartPlan = _new.parts.get(old.address)
	if new not in _new.parts[node.plan.address].attachments or not old.has_type_of(new):
		return false
	if _keys_of(old, _old) != _keys_of(new, _new):
		return false
	if old.kind == "scope":
		return old.has_settings_of(new)
	return SkulkValues.same(old.values.get("notify"), new.values.get("notify"))


static func _keys_of(part: SkulkPartPlan, plan: SkulkPlan) -> Dictionary:
	var keys := {}
	for parameter: String in part.keys:
		var spec := plan.keys[part.keys[parameter]]
		keys[parameter] = [part.keys[parameter], spec.scope, spec.kind]
	return keys


func _keep_parts() -> void:
	if _is_same_file(_old.root, _new.root):
		for address in _old.parts:
			if address in _new.parts and _old.parts[address].has_type_of(_new.parts[address]):
				_kept[address] = _mind.parts[address]
	for node in _running():
		_carried[node.plan.address] = true
		for part in node.attachments:
			if _stays_attached(part, node):
				_carried[part.plan.address] = true
			else:  # It is about to vanish, and must let go of what it holds.
				_kept.erase(part.plan.address)
				_mind.explain(&"act", part.plan.address)
				part.detach()
			if not _mind.runner:
				return
	var lost := _old.parts.keys().filter(func(address: String) -> bool: return address not in _kept)
	_mind.explain(&"forget", _new.name, lost)


func _redeclare_keys() -> void:
	for label: String in _mind.keys.keys():
		var key := _mind.keys[label]
		if key.spec.scope != "agent":
			continue
		var stays := label in _new.keys and _new.keys[label].scope == "agent"
		if not stays:
			_mind.consumed.erase(label)
		if not stays or key.spec.type.name != _new.keys[label].type.name:
			_mind.explain(&"reset", label)
		if stays:
			key.redeclare(_new.keys[label])


# Starts what the edit attached to a running node, and reads parameters that it has newly bound.
func _catch_up(node: SkulkNode) -> void:
	var is_unusable := false
	for part: SkulkPart in [node] + node.attachments:
		var address := part.plan.address
		if address not in _carried or not part.plan.has_settings_of(_old.parts[address]):
			if part.read_bound() and part.plan.kind not in ["condition", "transition"]:
				is_unusable = true
			if part != node:
				part.follow_edit(part.plan)
	for part in node.attachments:
		if part.plan.address not in _carried and part.has_lifetime() and not part.read_bound():
			# What is shared with others, such as a claim, cannot be had without asking.
			if part is SkulkCondition and _has_hidden_key(part.plan) and not part.admits():
				is_unusable = true
			_mind.explain(&"act", part.plan.address)
			part.begin()
	if is_unusable:
		_mind.step_of(node).abort()  # Entering it again fails or refuses it, with the reason.
		for part: SkulkPart in _mind.parts.values():
			part.follow_edit(part.plan)


func _has_hidden_key(part: SkulkPartPlan) -> bool:
	return part.keys.values().any(func(label: String) -> bool: return _new.keys[label].is_hidden())
