extends RefCounted
## What a game does for the studio that is attached to it.

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkEditing = preload("editing.gd")
const SkulkLink = preload("link.gd")
const SkulkPausing = preload("pausing.gd")
const SkulkReporting = preload("reporting.gd")
const SkulkSources = preload("sources.gd")
const SkulkTriggers = preload("triggers.gd")
const SkulkView = preload("view.gd")

const PROTOCOL := 1
# Between two frames. The rest of a flood of requests waits.
const _READING_USEC := 2000

var link: SkulkLink
var reporting: SkulkReporting

var _runner: SkulkRunner
var _sources: SkulkSources
var _view: SkulkView
var _pausing := SkulkPausing.new()
var _triggers := SkulkTriggers.new()
var _watched := ""


func _init(to: SkulkLink, runner: SkulkRunner, sources: SkulkSources, view: SkulkView) -> void:
	link = to
	_runner = runner
	_sources = sources
	_view = view
	link.limit = SkulkLink.REQUEST_BYTES
	link.put("welcome", {"protocol": PROTOCOL, "serves": ["pause", "write", "edit", "plans"]})
	begin_run()


func begin_run() -> void:
	stop_recording()
	_pausing.begin_run(_runner.frame)
	reporting = SkulkReporting.new(_runner, link, _sources, _view)
	reporting.events.states.watched = _watched
	reporting.events.next_sink = _runner.sink
	_runner.sink = reporting.events


## Gives the game its own sink back.
func stop_recording() -> void:
	if reporting and _runner.sink == reporting.events:
		_runner.sink = reporting.events.next_sink


## Between frames. Returns whether the next must wait.
func serve() -> bool:
	_report()
	if _runner.sink != reporting.events or _runner.frame != reporting.frame:
		begin_run()  # The game has set one of them.
	var until := Time.get_ticks_usec() + _READING_USEC
	while Time.get_ticks_usec() < until:
		var request := link.receive()
		if not request:
			break
		_pausing.note_contact()
		_take(request)
	var reason := _pausing.expire()
	if reason:
		link.put("running", {"reason": reason})
	link.flush()
	return not link.trouble and _pausing.holds(_runner.frame)


func _report(edits := {}) -> void:
	var found := _triggers.best_match(reporting.send(edits), _runner)
	if found and _pausing.wait_at(_runner.frame, found == SkulkTriggers.Match.SURE):
		link.put("waiting", {"frame": _runner.frame})


func _take(request: Dictionary) -> void:
	match request.type:
		"watch":
			_watched = request.agent
			reporting.events.states.watched = _watched
		"pause":
			_pausing.pause_at(_runner.frame)
		"step":
			_pausing.step(_runner.frame)
		"resume":
			_pausing.resume()
		"pass":
			_pausing.pass_over(int(request.frame))
		"breakpoints":
			_set_triggers(request.get("triggers", []))
		"write":
			_answer("write", _write(request.agent, request.key, request.value))
		"edit":
			_answer("edit", _edit(SkulkEditing.new(request, _runner)))
		"hello":
			link.trouble = '"hello" came twice'
		"bye":
			link.trouble = "the studio has gone"


func _answer(request: String, fault: String) -> void:
	if fault:
		link.put("refused", {"request": request, "reason": fault.left(1000)})


func _set_triggers(triggers: Array) -> void:
	if triggers.size() > SkulkTriggers.MOST:
		link.trouble = 'the message "breakpoints" has over %d triggers' % SkulkTriggers.MOST
	else:
		_triggers = SkulkTriggers.new(triggers)


func _write(agent: String, label: String, value: Variant) -> String:
	var mind: SkulkMind = _runner.minds.get(agent)
	if not mind:
		return "unknown agent %s" % JSON.stringify(agent)
	if label not in mind.keys or "@" in label or label.get_slice(".", 0) == "self":
		return "unknown key %s" % JSON.stringify(label)
	var events := reporting.events
	var before: Variant = events.outsider
	events.outsider = ["a poke"]
	var fault := mind.keys[label].write(value)
	events.outsider = before
	_report()
	return fault


func _edit(edit: SkulkEditing) -> String:
	if not edit.fault:
		var events := reporting.events
		var before: Variant = events.outsider
		edit.apply(events)
		events.outsider = before
		_sources.edits.merge(edit.texts, true)
		_report(edit.texts)
	return edit.fault
