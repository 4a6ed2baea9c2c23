extends "../engine/sink.gd"
## A runner's events as the protocol has them: numbered, with their causes and writers.

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkSink = preload("../engine/sink.gd")
const SkulkInputs = preload("inputs.gd")
const SkulkNodeStates = preload("node_states.gd")
const SkulkPlain = preload("plain.gd")
const SkulkSenseLog = preload("sense_log.gd")
const SkulkWrites = preload("writes.gd")

const _PREVIOUS := -1
const _GAME := ["the game"]

## The game's own sink, which still gets every event.
var next_sink: SkulkSink
## The number of the next entry.
var end := 0
## Who writes keys outside the trees' passes: a name in a list, or an entry's number.
var outsider: Variant = _GAME
var states: SkulkNodeStates
var inputs := SkulkInputs.new()
var writes := SkulkWrites.new()

var _runner: SkulkRunner
var _entries := []
var _turn: Variant
var _writer := ""
var _writers_agent := ""
var _is_editing := false
var _senses := SkulkSenseLog.new()
# Of the write that a sense is about to make: its agent, its cause and its writer.
var _filling := []
# Of the write that ending a hold is about to make: where its value came from.
var _uncovered := []
# The mind whose pass it is, and the parts that have acted since its latest event, from that one's.
var _passing: SkulkMind
var _about := []
# The address and the number of the latest start.
var _started := ["", null]
# By agent: the condition that is refusing a node, by the node's address.
var _refusers: Dictionary[String, Dictionary] = {}


func _init(runner: SkulkRunner) -> void:
	_runner = runner
	states = SkulkNodeStates.new(runner)
	for mind: SkulkMind in runner.minds.values():
		inputs.follow(mind.plan)


func record(frame: int, agent: String, kind: StringName, subject: String, detail: Variant) -> void:
	if kind == &"write" or kind == &"fire":
		_add_write(agent, kind, subject, SkulkPlain.value_of(detail))
	else:
		_add_of_part(_runner.minds[agent], kind, subject, null if is_same(detail, "") else detail)
	if next_sink:
		next_sink.record(frame, agent, kind, subject, detail)


func explain(agent: String, kind: StringName, subject: String, detail: Variant) -> void:
	var mind: SkulkMind = _runner.minds.get(agent)
	match kind:
		&"act":
			_turn_to(mind, subject)
			_act(agent, subject)
		&"notice":
			_add_notice(agent, detail[0], subject, SkulkPlain.value_of(detail[1]), detail[2])
		&"fill":
			_filling = [agent] + _senses.origin_of(agent, detail[0], detail[1]) if detail[0] else []
		&"removing":
			outsider = ["a removal"] if detail else _GAME
		&"hold":
			writes.set_origin(agent, subject, writes.written_by(agent).get(subject))
		&"keep_back":
			var source := _source_of_write(agent, subject)
			writes.set_origin(agent, subject, [source[2], source[0], _runner.frame])
		&"uncover":
			_uncovered = [detail if detail else writes.origin_of(agent, subject)]
		&"ask":
			inputs.begin_expression()
		&"answer":
			inputs.note_answer(detail[0], detail[1])
		&"asked":
			_add_test(mind, subject, detail, inputs.basis_of_expression())
		&"check":
			inputs.begin_check(mind.parts[subject])
		&"checked":
			if SkulkInputs.is_logged(mind.parts[subject]):
				_add_test(mind, subject, detail, inputs.basis_of_check(mind.parts[subject]))
		&"admit":
			_add_admission(mind, subject, detail)
		&"refuse":
			_add_refusal(mind, subject, detail[0], detail[1])
		&"preempt":
			add(agent, [kind, subject, null, writes.last_used_by(mind, detail), detail])
		&"transition":
			var to: String = mind.plan.parts[subject].values.to
			add(agent, [kind, subject, to, writes.last_used_by(mind, [subject]), detail])
		&"forget":
			_add_forgetting(agent, subject, detail)
		&"reset":
			writes.written_by(agent).erase(subject)
			add(agent, [kind, subject, null, _PREVIOUS])
		&"leave", &"no_transition":
			add(agent, [kind, subject, detail[0], null, detail[1]])
		_:
			add(agent, [kind, subject, SkulkPlain.value_of(detail), _PREVIOUS])


## Returns its number.
func add(agent: String, event: Array) -> int:
	if _passing and _passing.id == agent:
		if event[1] in _passing.parts:
			_about.append(event[1])
		states.examine_near(_passing, _about, _passing.frame, end)
		_about = _about.slice(-1)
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


func end_edit(mind: SkulkMind) -> void:
	_is_editing = false
	if mind.runner:
		states.start_anew(mind.id, end - 1)
		states.examine_all(mind, _runner.frame, end - 1)


## Call it when the last pass of a frame is over.
func end_pass() -> void:
	if _passing and _passing.plan.root.may_commit:  # A Commit gives up its result with no event.
		states.examine_all(_passing, _passing.frame, end)
	elif _passing:
		states.examine_near(_passing, _about, _passing.frame, end)
	_passing = null


## The entries since the last call.
func take() -> Array:
	var taken := _entries
	_entries = []
	_turn = null
	return taken


func refusers_of(agent: String) -> Dictionary:
	return _refusers.get_or_add(agent, {})


func forget(agent: String) -> void:
	writes.forget(agent)
	_refusers.erase(agent)
	_senses.forget(agent)
	states.forget(agent)
	if _passing and _passing.id == agent:
		_passing = null


func _turn_to(mind: SkulkMind, address: String) -> void:
	if mind != _passing and _runner.schedule.is_thinking():
		end_pass()
		_passing = mind
		_about = []
	if mind == _passing and address in mind.parts:
		_about.append(address)


func _act(agent: String, address: String) -> void:
	_writers_agent = agent
	_writer = address


func _add_write(owner: String, kind: StringName, subject: String, value: Variant) -> void:
	var source := _source_of_write(owner, subject)
	var by: Variant = [source[2], _uncovered[0]] if _uncovered else source[2]
	_uncovered = []
	writes.written_by(owner)[subject] = add(source[0], [kind, subject, value, source[1], by])


# Its agent, its cause and its writer.
func _source_of_write(owner: String, subject: String) -> Array:
	if _filling and _runner.is_filling(subject):
		return _filling
	var is_acting: bool = _runner.schedule.is_thinking() or (_is_editing and _writer)
	if is_acting and owner in ["", _writers_agent]:
		return [_writers_agent, _PREVIOUS, _writer]
	return [owner, outsider if outsider is int else null, outsider]


func _add_of_part(mind: SkulkMind, kind: StringName, subject: String, detail: Variant) -> void:
	var cause: Variant = _PREVIOUS
	_turn_to(mind, subject)
	match kind:
		&"refuse", &"preempt", &"transition", &"leave":
			return  # Each is also given to `explain`, with its basis.
		&"start", &"tick", &"success", &"failure":
			_act(mind.id, subject)
		&"interrupt":
			cause = writes.last_used_by(mind, [subject]) if detail != "ran out" else null
		&"consume":
			cause = writes.written_at(mind, subject)
		&"outscore":
			cause = null
			detail = SkulkPlain.value_of(snappedf(detail, 0.001))
	var number := add(mind.id, [kind, subject, detail, cause])
	if kind == &"start":
		_started = [subject, number]


func _add_test(mind: SkulkMind, address: String, answer: Variant, basis: Array) -> void:
	_turn_to(mind, address)
	var cause: Variant = writes.last_used_by(mind, [address])
	add(mind.id, ["test", address, SkulkPlain.value_of(answer), cause, basis])


# Besides a kind of event, `cause` may be &"task", for the one that runs, or a key that is written.
func _add_notice(
	agent: String, kind: StringName, subject: String, detail: Variant, cause: Variant
) -> void:
	if kind == &"scored" and not _senses.are_news(agent, subject, detail):
		return
	if kind == &"sighted":
		_senses.note_sighted(agent, subject, detail != null)
	var number: Variant
	if cause is SkulkRunner.SkulkKey:
		number = writes.written_at(_runner.minds[agent], cause.subject)
	elif cause == &"task":
		number = _started[1] if _runner.schedule.is_thinking() and _started[0] == _writer else null
	else:
		number = _senses.cause_of(agent, cause)
	_senses.note(agent, kind, add(agent, [kind, subject, detail, number]))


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
	var cause: Variant = writes.last_used_by(mind, [condition])
	if refusers.get(node) == condition:
		add(mind.id, ["refuse_again", condition, null, cause])
	else:
		refusers[node] = condition
		add(mind.id, ["refuse", condition, reason if reason else null, cause, true])


func _add_admission(mind: SkulkMind, node: String, has_more_than_tests: bool) -> void:
	var refusers := refusers_of(mind.id)
	if node in refusers:
		var cause: Variant = writes.last_used_by(mind, [refusers[node]])
		add(mind.id, ["allow", refusers[node], null, cause, has_more_than_tests])
		refusers.erase(node)
	elif has_more_than_tests:
		add(mind.id, ["admit", node, null, _PREVIOUS])
