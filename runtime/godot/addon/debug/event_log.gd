extends "../engine/sink.gd"
## A runner's events as the protocol has them: numbered, with their causes and writers.

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkSink = preload("../engine/sink.gd")
const SkulkPartPlan = preload("../plan/part_plan.gd")
const SkulkExpression = preload("../expressions/expression.gd")
const SkulkPlain = preload("plain.gd")

const _PREVIOUS := -1
const _SENSE := ["a sense"]
const _GAME := ["the game"]

## The game's own sink, which still gets every event.
var next_sink: SkulkSink
## The number of the next entry.
var end := 0
## Who writes keys outside the trees' passes: a name in a list, or an entry's number.
var outsider: Variant = _GAME

var _runner: SkulkRunner
var _entries := []
var _turn: Variant
var _writer := ""
var _writers_agent := ""
var _is_editing := false
# By agent, and "" for shared keys. Each has the entry that last wrote a key, by its subject;
var _written: Dictionary[String, Dictionary] = {}
# and the condition that is refusing a node, by the node's address.
var _refusers: Dictionary[String, Dictionary] = {}


func _init(runner: SkulkRunner) -> void:
	_runner = runner


func record(frame: int, agent: String, kind: StringName, subject: String, detail: Variant) -> void:
	if kind == &"write" or kind == &"fire":
		_add_write(agent, kind, subject, SkulkPlain.value_of(detail))
	else:
		_add_of_part(_runner.minds[agent], kind, subject, null if is_same(detail, "") else detail)
	if next_sink:
		next_sink.record(frame, agent, kind, subject, detail)


func explain(agent: String, kind: StringName, subject: String, detail: Variant) -> void:
	var mind := _runner.minds[agent]
	match kind:
		&"act":
			_act(agent, subject)
		&"admit":
			_add_admission(mind, subject, detail)
		&"refuse":
			_add_refusal(mind, subject, detail[0], detail[1])
		&"preempt":
			add(agent, [kind, subject, null, _last_write(mind, detail), detail])
		&"transition":
			var to: String = mind.plan.parts[subject].values.to
			add(agent, [kind, subject, to, _last_write(mind, [subject]), detail])
		&"saw", &"lost", &"heard", &"felt", &"told":
			add(agent, [kind, subject, SkulkPlain.value_of(detail), null])
		&"forget":
			_add_forgetting(agent, subject, detail)
		&"reset":
			written_by(agent).erase(subject)
			add(agent, [kind, subject, null, _PREVIOUS])
		&"leave", &"no_transition":
			add(agent, [kind, subject, detail[0], null, detail[1]])
		_:
			add(agent, [kind, subject, SkulkPlain.value_of(detail), _PREVIOUS])


## Returns its number.
func add(agent: String, event: Array) -> int:
	if _turn != agent:
		_turn = agent
		_entries.append(agent)
		end += 1
	_entries.append(event)
	end += 1
	return end - 1


## Until `end_edit`, a write is by that event, or by whichever part it has made act.
func begin_edit(agent: String, edit: Array) -> void:
	outsider = add(agent, edit)
	_is_editing = true
	_act(agent, "")


func end_edit() -> void:
	_is_editing = false


## The entries since the last call.
func take() -> Array:
	var taken := _entries
	_entries = []
	_turn = null
	return taken


func written_by(agent: String) -> Dictionary:
	return _written.get_or_add(agent, {})


func refusers_of(agent: String) -> Dictionary:
	return _refusers.get_or_add(agent, {})


func forget(agent: String) -> void:
	_written.erase(agent)
	_refusers.erase(agent)


func _act(agent: String, address: String) -> void:
	_writers_agent = agent
	_writer = address


func _add_write(owner: String, kind: StringName, subject: String, value: Variant) -> void:
	var number: int
	var is_acting: bool = _runner.schedule.is_thinking() or (_is_editing and _writer)
	if is_acting and owner in ["", _writers_agent]:
		number = add(_writers_agent, [kind, subject, value, _PREVIOUS, _writer])
	elif _runner.has_method(&"is_filling") and _runner.is_filling(subject):
		number = add(owner, [kind, subject, value, null, _SENSE])
	else:
		number = add(owner, [kind, subject, value, outsider if outsider is int else null, outsider])
	written_by(owner)[subject] = number


func _add_of_part(mind: SkulkMind, kind: StringName, subject: String, detail: Variant) -> void:
	var cause: Variant = _PREVIOUS
	match kind:
		&"refuse", &"preempt", &"transition", &"leave":
			return  # Each is also given to `explain`, with its basis.
		&"start", &"tick", &"success", &"failure":
			_act(mind.id, subject)
		&"interrupt":
			cause = _last_write(mind, [subject]) if detail != "ran out" else null
		&"consume":
			cause = _written_at(mind, subject)
		&"outscore":
			cause = null
			detail = SkulkPlain.value_of(snappedf(detail, 0.001))
	add(mind.id, [kind, subject, detail, cause])


func _add_forgetting(agent: String, tree: String, addresses: Array) -> void:
	var refusers := refusers_of(agent)
	for node: String in refusers.keys():
		if node in addresses or refusers[node] in addresses:
			refusers.erase(node)
	if addresses:
		add(agent, ["forget", tree, addresses, _PREVIOUS])
	_act(agent, "")


func _add_refusal(mind: SkulkMind, node: String, condition: String, reason: String) -> void:
	var refusers := refusers_of(mind.id)
	var cause: Variant = _last_write(mind, [condition])
	if refusers.get(node) == condition:
		add(mind.id, ["refuse_again", condition, null, cause])
	else:
		refusers[node] = condition
		add(mind.id, ["refuse", condition, reason if reason else null, cause, true])


func _add_admission(mind: SkulkMind, node: String, has_more_than_tests: bool) -> void:
	var refusers := refusers_of(mind.id)
	if node in refusers:
		var cause: Variant = _last_write(mind, [refusers[node]])
		add(mind.id, ["allow", refusers[node], null, cause, has_more_than_tests])
		refusers.erase(node)
	elif has_more_than_tests:
		add(mind.id, ["admit", node, null, _PREVIOUS])


# The latest entry that wrote a key which one of those parts uses, or null.
func _last_write(mind: SkulkMind, addresses: Array) -> Variant:
	var latest := -1
	for address: String in addresses:
		for label: String in _labels_of(mind.plan.parts[address]):
			var number: Variant = _written_at(mind, mind.keys[label].subject)
			latest = latest if number == null else maxi(latest, number)
	return latest if latest >= 0 else null


func _written_at(mind: SkulkMind, subject: String) -> Variant:
	return written_by("" if subject.begins_with("/") else mind.id).get(subject)


static func _labels_of(part: SkulkPartPlan) -> Array:
	var labels := part.keys.values()
	for binding in part.bound:
		labels.append(binding.label)
	for value: Variant in part.values.values():
		if value is SkulkExpression:
			labels.append_array(value.reads)
	return labels
