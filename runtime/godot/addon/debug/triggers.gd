extends RefCounted
## The events at which the studio may want to stop.

enum Match { NONE, POSSIBLE, SURE }

const SkulkRunner = preload("../runner.gd")

const MOST := 1000

var _by_kind: Dictionary[String, Array] = {}


func _init(triggers: Array = []) -> void:
	for trigger: Dictionary in triggers:
		for kind: String in trigger.kinds:
			_by_kind.get_or_add(kind, []).append(trigger)


func best_match(entries: Array, runner: SkulkRunner) -> Match:
	var found := Match.NONE
	if not _by_kind:
		return found
	var agent := ""
	for entry: Variant in entries:
		if entry is String:
			agent = entry
			continue
		for trigger: Dictionary in _by_kind.get(entry[0], []):
			if _matches(trigger, entry, agent, runner):
				if trigger.get("is_sure", false):
					return Match.SURE
				found = Match.POSSIBLE
	return found


static func _matches(trigger: Dictionary, event: Array, agent: String, runner: SkulkRunner) -> bool:
	var name := str(event[2 if trigger.get("in_detail", false) else 1])
	if trigger.get("id", "") not in ["", name.substr(name.rfind("/") + 1)]:
		return false
	if trigger.get("agent", "") not in ["", agent] and not event[1].begins_with("/"):
		return false
	if not trigger.get("file"):
		return true
	var parts: Dictionary = runner.minds[agent].plan.parts if agent in runner.minds else {}
	return name in parts and parts[name].file.get_file() == trigger.file.get_file()
