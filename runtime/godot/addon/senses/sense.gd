extends RefCounted
## The base of a sense that has state.

const SkulkClock = preload("../engine/clock.gd")
const SkulkAgent = preload("../bodies/agent.gd")
const SkulkTuning = preload("tuning.gd")

## Its part of the archetype's fields.
var settings: Dictionary

var _agent: SkulkAgent


func _init(agent: SkulkAgent, own: Dictionary) -> void:
	_agent = agent
	settings = own


# Writes the key that `writes` names for this, if it names one.
func _fill(what: String, value: Variant, cause := &"stimulus", sense := "") -> void:
	_agent.fill(settings.writes[what], value, cause, sense)


# Those that it regards as its `attitude` says, and which have one of the tags if any are given.
func _noticed(tags := []) -> Array[SkulkAgent]:
	var found: Array[SkulkAgent] = []
	for team: Variant in _agent.world.teams:
		if settings.attitude == "any" or settings.attitude == _agent.attitude_to(team):
			found.append_array(_agent.world.teams[team])
	found.erase(_agent)
	if tags:
		return found.filter(func(other: SkulkAgent) -> bool: return tags.any(other.tags.has))
	return found
