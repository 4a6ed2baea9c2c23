extends RefCounted
## The sender of one run's trace: `begin`, and then its states, frames and updates.

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkEventLog = preload("event_log.gd")
const SkulkLink = preload("link.gd")
const SkulkPlain = preload("plain.gd")
const SkulkSources = preload("sources.gd")
const SkulkStates = preload("states.gd")
const SkulkView = preload("view.gd")

const _FRAMES_BETWEEN_STATES := 3600

var events: SkulkEventLog
## The next to be sent.
var frame: int

var _runner: SkulkRunner
var _link: SkulkLink
var _sources: SkulkSources
var _view: SkulkView
var _next_state: int
# The entries of a frame that has ended. It is sent once the game has moved its bodies.
var _ended: Variant
var _began := 0
var _seconds := 0.0
var _come: Dictionary[String, SkulkMind] = {}
var _gone: Array[String] = []
# The bodies with no tree that the studio has, by id.
var _others := {}
# What the studio has of each agent in place of its archetype's fields, by id.
var _overrides := {}
var _has_scenery := false
# The set of agents whose senses the game is not running.
var _disabled := {}


func _init(runner: SkulkRunner, link: SkulkLink, sources: SkulkSources, view: SkulkView) -> void:
	_runner = runner
	_link = link
	_sources = sources
	_view = view
	frame = runner.frame
	events = SkulkEventLog.new(runner)
	SkulkStates.catch_up(runner, events)
	var release := "Godot %s" % Engine.get_version_info().string
	var exported := sources.exported.merged(sources.of_senses if view.has_senses() else {})
	link.put("begin", {"release": release, "seed": runner.random_seed}, exported)
	_send_state()


func start_frame() -> void:
	_began = Time.get_ticks_usec()


func end_frame() -> void:
	_seconds = (Time.get_ticks_usec() - _began) / 1e6
	events.end_pass()
	_ended = events.take()


func add(mind: SkulkMind) -> void:
	_come[mind.id] = mind
	events.inputs.follow(mind.plan)
	events.states.start_anew(mind.id, events.add(mind.id, ["spawn", mind.id, null, null]))


func remove(mind: SkulkMind) -> void:
	events.add(mind.id, ["gone", mind.id, null, null])
	events.forget(mind.id)
	_view.forget(mind.id)
	_disabled.erase(mind.id)
	_overrides.erase(mind.id)
	if not _come.erase(mind.id):
		_gone.append(mind.id)


## Between frames: sends all that is new, and returns its entries. `edits` is the text of each file
## that the game has just taken up.
func send(edits := {}) -> Array:
	var changes := _changes()
	var node_states := events.states.take()
	if node_states:
		changes.node_states = node_states
	var later := events.take()
	var entries := later
	if _ended != null:
		_link.put(
			"frame", changes.merged({"frame": frame, "entries": _ended, "timings": [_seconds]})
		)
		entries = _ended + later
		changes = {}
		frame += 1
		_ended = null
	if edits:
		changes.shapes = changes.get("shapes", []) + _view.shapes_of(_runner.minds.keys())
	if changes or later:
		changes.merge({"frame": frame, "entries": later})
		_link.put("update", changes, {"edits": SkulkPlain.text_of({}, edits)})
	if frame >= _next_state and frame == _runner.frame:
		_send_state()
	return entries


func _changes() -> Dictionary:
	var others := _view.others()
	var sources := _changed_sources(others)
	var come := _newcomers(others)
	_note_disabled()
	var poses := _view.poses_of(_runner.minds.keys() + _others.keys())
	for id in _gone:
		if id in come:  # From then on the id means the newcomer.
			_link.put("update", {"frame": frame, "poses": {id: {"present": 0}}})
		else:
			poses[id] = {"present": 0}
	var changes := {"poses": poses} if poses else {}
	if sources:
		changes.sources = sources
	if come:
		changes.shapes = _view.shapes_of(come.keys()) + ([] if _has_scenery else _scenery())
		changes.newcomers = come.values()
	var reshaped := _view.shapes_of(_view.reshaped()) + _view.routes()
	if reshaped:
		changes.shapes = changes.get("shapes", []) + reshaped
	_come.clear()
	_gone.clear()
	return changes


# By id, of those that the studio already has.
func _changed_sources(others: Dictionary) -> Dictionary:
	var changed := {}
	for id: String in others:
		if others[id] != _others.get(id, others[id]):
			changed[id] = others[id]
			_view.forget(id)  # Another archetype may have another radius.
	for mind: SkulkMind in _runner.minds.values():
		var now := _view.overrides_of(mind.id)
		if now != _overrides.get(mind.id, now):
			changed[mind.id] = SkulkStates.source_of(mind, _view)
		_overrides[mind.id] = now
	return changed


# By id. It also finds which of the bodies with no tree have gone.
func _newcomers(others: Dictionary) -> Dictionary:
	var come := {}
	for id in _come:
		come[id] = [id, SkulkStates.source_of(_come[id], _view), true]
	for id: String in others:
		if id not in _others:
			come[id] = [id, others[id], false]
	for id: String in _others:
		if id not in others:
			_gone.append(id)
			_view.forget(id)
	_others = others
	return come


func _note_disabled() -> void:
	var now := _view.disabled()
	for id: String in _disabled.merged(now):
		if (id in now) != (id in _disabled) and id in _runner.minds:
			events.add(id, ["disabled", id, id in now, null])
	_disabled = now


func _scenery() -> Array:
	var groups := _view.scenery()
	_has_scenery = not groups.is_empty()
	return groups


func _send_state() -> void:
	_next_state = frame + _FRAMES_BETWEEN_STATES
	_view.forget()
	var state := SkulkStates.state_of(_runner, events, _view)
	for entity: Dictionary in state.entities:
		_overrides[entity.id] = _view.overrides_of(entity.id)
		if entity.id in _disabled:
			entity.fields.disabled = {entity.id: true}
	_others = _view.others()
	for id: String in _others:
		state.entities.append({"id": id, "source": _others[id], "is_agent": false})
	state.poses = _view.poses_of(_runner.minds.keys() + _others.keys())
	state.shapes = _view.shapes_of(_runner.minds.keys()) + _view.routes() + _scenery()
	state.node_states = events.states.take()
	_link.put("state", state, {"edits": SkulkPlain.text_of({}, _sources.edits)})
