extends RefCounted
## A runner's state between two frames, as bytes.

const SkulkClock = preload("clock.gd")
const SkulkDice = preload("dice.gd")
const SkulkMind = preload("mind.gd")
const SkulkRunner = preload("../runner.gd")
const SkulkKey = preload("../keys/key.gd")

const FORMAT := 1


static func save(runner: SkulkRunner) -> PackedByteArray:
	var minds := {}
	for mind: SkulkMind in runner.minds.values():
		minds[mind.id] = _save_mind(mind)
	var state := {
		"format": FORMAT, "frame": runner.frame, "seed": runner.random_seed, "minds": minds
	}
	state.shared = _save_keys(runner.shared_keys).merged(runner.unclaimed_keys)
	return var_to_bytes(state)


## Returns why it cannot be done, having changed nothing; or "".
static func restore(runner: SkulkRunner, bytes: PackedByteArray) -> String:
	var state: Variant = bytes_to_var(bytes) if bytes.size() >= 4 else null
	var fault := _fault_of(state, runner)
	if fault:
		return fault
	runner.frame = state.frame
	runner.random_seed = state.seed
	for mind: SkulkMind in runner.minds.values():
		runner.schedule.move(mind, SkulkClock.NEVER)
	runner.schedule.minds.clear()
	_restore_keys(runner.shared_keys, state.shared)
	runner.unclaimed_keys = state.shared
	for subject in runner.shared_keys:
		runner.unclaimed_keys.erase(subject)
	for id: String in state.minds:  # In the order of their turns.
		runner.give_next_turn(runner.minds[id])
		_restore_mind(runner.minds[id], state.minds[id])
	for id: String in state.minds:
		if runner.minds[id].plan.digest != state.minds[id].digest:
			_start_afresh(runner.minds[id])
	return ""


## Why a state with the agents `saved` cannot go into those `present`, or "". Both are by id.
static func misfit(is_newer: bool, saved: Dictionary, present: Dictionary) -> String:
	if is_newer:
		return "its format is newer than this add-on"
	for id: String in saved:
		if id not in present:
			return "it has the agent %s, which must be added first" % id
	for id: String in present:
		if id not in saved:
			return "it has no agent %s, which must be removed first" % id
	return ""


static func _fault_of(state: Variant, runner: SkulkRunner) -> String:
	if state is not Dictionary or not state.has_all(["format", "frame", "seed", "minds", "shared"]):
		return "it is not a state that Skulk saved"
	return misfit(state.format > FORMAT, state.minds, runner.minds)


static func _save_mind(mind: SkulkMind) -> Dictionary:
	var parts := {}
	for address in mind.parts:
		parts[address] = mind.parts[address].save()
	return {
		"digest": mind.plan.digest,
		"draws": mind.dice.draws,
		"due": mind.runner.frame if mind.paused else mind.due,
		"watching": mind.watching,
		"changed": mind.changed,
		"consumed": mind.consumed,
		"own_keys": _save_keys(_own_keys(mind)),
		"parts": parts,
	}


static func _restore_mind(mind: SkulkMind, saved: Dictionary) -> void:
	mind.dice = SkulkDice.new(mind.runner.random_seed, mind.id)
	mind.dice.draws = saved.draws
	mind.lone_task = null
	mind.watching = saved.watching
	mind.changed = saved.changed
	mind.consumed = saved.consumed
	_restore_keys(_own_keys(mind), saved.own_keys)
	if mind.plan.digest == saved.digest:
		for address in mind.parts:
			mind.parts[address].restore(saved.parts[address])
	mind.runner.schedule.move(mind, saved.due)


# Its tree has been edited since the save. It keeps its keys, and lets go of what it held.
static func _start_afresh(mind: SkulkMind) -> void:
	mind.build()
	for key: SkulkKey in _own_keys(mind).values() + mind.runner.shared_keys.values():
		key.release(mind.id)
		if key.spec.name.begins_with("claim@"):
			key.value = key.stored.filter(func(claim: Array) -> bool: return claim[0] != mind.id)
	mind.wake()


static func _own_keys(mind: SkulkMind) -> Dictionary:
	var own := {}
	for label in mind.keys:
		if mind.keys[label].spec.scope == "agent":
			own[label] = mind.keys[label]
	return own


static func _save_keys(keys: Dictionary) -> Dictionary:
	var saved := {}
	for name: String in keys:
		saved[name] = keys[name].save()
	return saved


static func _restore_keys(keys: Dictionary, saved: Dictionary) -> void:
	for name: String in keys:
		var key: SkulkKey = keys[name]
		key.restore(saved.get(name, [key.spec.default, 0, 0, [], null]))
