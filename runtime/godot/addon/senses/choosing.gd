extends RefCounted
## Which of those in sight an agent takes for its target, by sight's `choose`.

const SkulkClock = preload("../engine/clock.gd")
const SkulkAgent = preload("../bodies/agent.gd")
const SkulkKey = preload("../keys/key.gd")

const NO_RIVAL := -1


## By id, for those that have a score. Only while it runs does the mind have the two extra keys.
static func scores_of(agent: SkulkAgent, ids: Array, target: String) -> Dictionary:
	var mind := agent.mind
	var own_keys := mind.keys
	var own_frame := mind.frame
	mind.keys = own_keys.duplicate()
	mind.frame = agent.world.frame
	for label: String in ["candidate", "is_target"]:
		mind.keys[label] = SkulkKey.new(own_keys["self"].spec, label, null, mind.id)
	var scores := {}
	for id: String in ids:
		mind.keys.candidate.stored = id
		mind.keys.is_target.stored = id == target
		var score: Variant = agent.kind.choose.run.call(mind)
		if score != null:
			scores[id] = score
	mind.keys = own_keys
	mind.frame = own_frame
	return scores


## Gives [its target or "", the frame since which that has been outscored or NO_RIVAL].
## The first of equals is best.
static func choice_among(
	scores: Dictionary, target: String, since: int, sight: Dictionary, frame: int
) -> Array:
	var best: String = scores.find_key(scores.values().max()) if scores else ""
	if target not in scores:
		return [best, NO_RIVAL]
	if scores[best] <= scores[target] + sight.switch_margin * absf(scores[target]):
		return [target, NO_RIVAL]
	var start := frame if since == NO_RIVAL else since
	var is_beaten := frame - start >= SkulkClock.frames(sight.switch_after)
	return [best, NO_RIVAL] if is_beaten else [target, start]


## For the debugger: each one's score or null, and the target's rival with the frame since when.
static func shown(ids: Array, scores: Dictionary, since: int) -> Array:
	var rival: Variant = null
	if since != NO_RIVAL:
		rival = [scores.find_key(scores.values().max()), since]
	return [ids.map(func(id: String) -> Array: return [id, scores.get(id)]), rival]
