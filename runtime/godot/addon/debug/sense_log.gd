extends RefCounted
## The causes of senses' events and writes.
##
## A sense names a cause by its kind, and means the agent's latest such event. So it keeps no
## numbers, which would be wrong in the next studio's log.

# The kinds of event that a sense can also name together.
const _GROUPS := {
	&"saw": &"sighting",
	&"lost": &"sighting",
	&"heard": &"stimulus",
	&"felt": &"stimulus",
	&"told": &"stimulus",
	&"touched": &"stimulus",
	&"parted": &"stimulus",
	&"forgot": &"stimulus",
}
# These are of the world at large, and no agent's.
const _ABROAD := [&"noise", &"report"]

# By agent, and then by kind or group.
var _latest: Dictionary[String, Dictionary] = {}
# By agent: its latest target and scores, and the set of those that it sees.
var _scores: Dictionary[String, Array] = {}
var _in_sight: Dictionary[String, Dictionary] = {}


func note(agent: String, kind: StringName, number: int) -> void:
	var latest: Dictionary = _latest.get_or_add(agent, {})
	latest[kind] = number
	latest[_GROUPS.get(kind, kind)] = number


## Null if it has none, or that came before the studio attached. Scores cause only one sighting.
func cause_of(agent: String, kind: StringName) -> Variant:
	var latest: Dictionary = _latest.get("" if kind in _ABROAD else agent, {})
	var number: Variant = latest.get(kind)
	if kind == &"scored":
		latest.erase(kind)
	return number


## The cause of a write, and its writer: that cause, unless a sense is named or it is not known.
func origin_of(agent: String, kind: StringName, sense: String) -> Array:
	var cause: Variant = cause_of(agent, kind)
	return [cause, [sense] if sense else (["sight"] if cause == null else cause)]


## Whether a look's scores say anything that the last did not. One that it sees alone needs none.
func are_news(agent: String, target: String, detail: Array) -> bool:
	var before: Array = _scores.get(agent, [])
	var is_no_contest: bool = before and target and detail[0].size() + before[1][0].size() == 2
	if before and before[0] == target and (is_no_contest or before[1] == detail):
		_latest.get(agent, {}).erase(&"scored")
		return false
	_scores[agent] = [target, detail]
	return true


## Scores are news again once nobody has been in sight.
func note_sighted(agent: String, other: String, is_in_sight: bool) -> void:
	var others: Dictionary = _in_sight.get_or_add(agent, {})
	if is_in_sight:
		others[other] = true
	elif others.erase(other) and not others:
		_scores.erase(agent)


func forget(agent: String) -> void:
	_latest.erase(agent)
	_scores.erase(agent)
	_in_sight.erase(agent)
