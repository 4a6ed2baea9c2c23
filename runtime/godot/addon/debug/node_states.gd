extends RefCounted
## The finder of changes to parts' own state. It compares them with what the studio has, so the
## engine reports nothing, and pays nothing while no studio is attached.

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkPart = preload("../engine/part.gd")
const SkulkNode = preload("../engine/node.gd")
const SkulkPlan = preload("../plan/plan.gd")
const SkulkPlain = preload("plain.gd")
const SkulkShown = preload("shown.gd")

const BEFORE_FRAME := -1

## The id of the agent that the studio shows. A signal may change its own parts while it sleeps.
var watched := ""

var _runner: SkulkRunner
var _changes := []
# By agent: the state that the studio has, by address, of each part that has any.
var _sent: Dictionary[String, Dictionary] = {}
# By type: that of a new part.
var _defaults := {}
# For each plan, by address: the parts with state that an event there can follow a change to.
var _near: Dictionary[SkulkPlan, Dictionary] = {}


func _init(runner: SkulkRunner) -> void:
	_runner = runner


## Its parts are new, or have a new plan, from that event on.
func start_anew(agent: String, event: int) -> void:
	_changes.append([_runner.frame, event, agent, "", "", null])
	_sent.erase(agent)


## By address, for a `state`: each field that is not at its default. Own parts follow as changes.
func saved(mind: SkulkMind) -> Dictionary:
	var first := _changes.size()
	var parts := {}
	_sent.erase(mind.id)
	examine_all(mind, _runner.frame, BEFORE_FRAME)
	var changes := _changes.slice(first)
	_changes.resize(first)
	for change: Array in changes:
		if SkulkShown.is_own(mind.parts[change[3]]):
			_changes.append(change)
		else:
			parts.get_or_add(change[3], {})[change[4]] = change[5]
	return parts


## Looks at those parts, their nodes, the nodes above, and all that is on any of them.
func examine_near(mind: SkulkMind, addresses: Array, frame: int, event: int) -> void:
	var near := _near_in(mind)
	var found: Dictionary = near[addresses[0]] if addresses else {}
	for address: String in addresses:
		if not is_same(found, near[address]):
			found = found.merged(near[address])
	for address: String in found:
		_examine(mind, address, found[address], frame, event)


func examine_all(mind: SkulkMind, frame: int, event: int) -> void:
	examine_near(mind, [""], frame, event)


## Between frames: the changes since the last call.
func take() -> Array:
	if watched in _runner.minds:
		examine_all(_runner.minds[watched], _runner.frame, BEFORE_FRAME)
	var taken := _changes
	_changes = []
	return taken


func forget(agent: String) -> void:
	_sent.erase(agent)


func _examine(mind: SkulkMind, address: String, is_own: bool, frame: int, event: int) -> void:
	var part := mind.parts[address]
	var state := SkulkShown.of_own(part) if is_own else SkulkShown.of_built_in(part, part.plan.type)
	var sent: Dictionary = _sent.get_or_add(mind.id, {})
	var before: Dictionary = sent.get(address, {} if is_own else _defaults[part.plan.type])
	if state == before:
		return
	sent[address] = state
	for name: String in state:
		if name not in before or [state[name]] != [before[name]]:
			_changes.append(
				[frame, event, mind.id, address, name, SkulkPlain.value_of(state[name])]
			)


# Each address has whether it is an own part's. Under "" are all its parts that have state.
func _near_in(mind: SkulkMind) -> Dictionary:
	if mind.plan not in _near:
		var near := {"": {}}
		for node: SkulkPart in mind.parts.values():  # Parents come first.
			if node is SkulkNode:
				var parts: Array = [node] + node.attachments
				var chain: Dictionary = near[node.parent.plan.address] if node.parent else {}
				for part: SkulkPart in parts.filter(_has_state):
					chain = chain.merged({part.plan.address: SkulkShown.is_own(part)})
				near[""].merge(chain)
				for part: SkulkPart in parts:
					near[part.plan.address] = chain
		_near[mind.plan] = near
	return _near[mind.plan]


func _has_state(part: SkulkPart) -> bool:
	if SkulkShown.is_own(part):
		return true
	if part.plan.type not in _defaults:
		var fresh: SkulkPart = part.get_script().new()
		_defaults[part.plan.type] = SkulkShown.of_built_in(fresh, part.plan.type)
		fresh.free()
	return not _defaults[part.plan.type].is_empty()
