extends RefCounted
## Agents and keys as the protocol's `state` has them.

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkNode = preload("../engine/node.gd")
const SkulkKey = preload("../keys/key.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkEventLog = preload("event_log.gd")
const SkulkPlain = preload("plain.gd")
const SkulkView = preload("view.gd")

const _STATUSES := {
	SkulkNode.RUNNING: "running", SkulkNode.SUCCESS: "success", SkulkNode.FAILURE: "failure"
}


## Tells a new log what came before it. Each key that has changed gets the number of an entry that
## the studio does not have, so that Why does not take it for one that was never written.
static func catch_up(runner: SkulkRunner, events: SkulkEventLog) -> void:
	for mind: SkulkMind in runner.minds.values():
		for key: SkulkKey in mind.keys.values():
			var written := events.writes.written_by(mind.id if key.spec.scope == "agent" else "")
			var has_changed := key.firings or not SkulkValues.same(key.stored, key.spec.default)
			if has_changed and key.subject not in ["self", "self.team"]:
				written[key.subject] = events.end
				events.end += 1
		for part: Object in mind.parts.values():
			if part is SkulkNode and part.refused and part.conditions.size() == 1:
				events.refusers_of(mind.id)[part.plan.address] = part.conditions[0].plan.address


static func state_of(runner: SkulkRunner, events: SkulkEventLog, view: SkulkView) -> Dictionary:
	var shared := {}
	for subject in runner.shared_keys:
		shared[subject.substr(1)] = _saved_key(
			runner.shared_keys[subject], events.writes.written_by("")
		)
	var entities := []
	for mind: SkulkMind in runner.minds.values():
		var known := {"source": source_of(mind, view), "fields": view.senses_of(mind.id)}
		entities.append(_entity(mind, events).merged(known))
	return {"frame": runner.frame, "event": events.end, "entities": entities, "shared": shared}


## Its fields, as a level would give them.
static func source_of(mind: SkulkMind, view: SkulkView) -> Dictionary:
	var source := {"archetype": mind.archetype} if mind.archetype else {"tree": mind.plan.name}
	source.merge({"team": mind.team, "own_values": {"self.team": mind.team}})
	return source.merged(view.overrides_of(mind.id))


static func _entity(mind: SkulkMind, events: SkulkEventLog) -> Dictionary:
	var keys := {}
	var consumed := {}
	for label in mind.keys:
		var key := mind.keys[label]
		var written := events.writes.written_by(mind.id if key.spec.scope == "agent" else "")
		if key.spec.scope == "agent":
			keys[label] = _saved_key(key, written)
		if mind.consumed.get(key.subject) == key.firings and key.subject in written:
			consumed[key.subject] = written[key.subject]
	var parts := events.states.saved(mind)
	for address in mind.parts:
		var outcome := _outcome_of(mind.parts[address], events.refusers_of(mind.id))
		if outcome:
			parts[address] = outcome.merged(parts.get(address, {}))
	return {"id": mind.id, "keys": keys, "parts": parts, "consumed": consumed}


static func _saved_key(key: SkulkKey, written: Dictionary) -> Array:
	var saved := [SkulkPlain.value_of(key.stored), written.get(key.subject)]
	if key.firings and key.subject in written:
		saved.append([written[key.subject], maxi(0, key.expiry - key.spec.expires - 1)])
	return saved


static func _outcome_of(part: Object, refusers: Dictionary) -> Dictionary:
	var saved := {}
	if part.plan.address in refusers:
		saved.refused_by = refusers[part.plan.address]
	elif part is SkulkNode and part.status in _STATUSES and not part.refused:
		saved.status = _STATUSES[part.status]
	return saved
