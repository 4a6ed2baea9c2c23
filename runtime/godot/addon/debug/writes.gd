extends RefCounted
## Which entry last wrote each key, and where the values beneath holds came from.

const SkulkMind = preload("../engine/mind.gd")
const SkulkPartPlan = preload("../plan/part_plan.gd")
const SkulkExpression = preload("../expressions/expression.gd")

# As an origin: the hold began before the studio attached.
const _UNKNOWN := [null, "", 0]

# By agent, and "" for shared keys. Each has the entry that last wrote a key, by its subject;
var _written: Dictionary[String, Dictionary] = {}
# and for a held key that entry from before the hold, or [writer, agent, frame] of a write since.
var _origins: Dictionary[String, Dictionary] = {}


func written_by(agent: String) -> Dictionary:
	return _written.get_or_add(agent, {})


func written_at(mind: SkulkMind, subject: String) -> Variant:
	return written_by("" if subject.begins_with("/") else mind.id).get(subject)


## The latest entry that wrote a key which one of those parts uses, or null.
func last_used_by(mind: SkulkMind, addresses: Array) -> Variant:
	var latest := -1
	for address: String in addresses:
		for label: String in _labels_of(mind.plan.parts[address]):
			var number: Variant = written_at(mind, mind.keys[label].subject)
			latest = latest if number == null else maxi(latest, number)
	return latest if latest >= 0 else null


func set_origin(owner: String, subject: String, origin: Variant) -> void:
	_origins.get_or_add(owner, {})[subject] = origin


func origin_of(owner: String, subject: String) -> Variant:
	return _origins.get(owner, {}).get(subject, _UNKNOWN)


func forget(agent: String) -> void:
	_written.erase(agent)
	_origins.erase(agent)


static func _labels_of(part: SkulkPartPlan) -> Array:
	var labels := part.keys.values()
	for binding in part.bound:
		labels.append(binding.label)
	for value: Variant in part.values.values():
		if value is SkulkExpression:
			labels.append_array(value.reads)
	return labels
