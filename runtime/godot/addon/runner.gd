class_name SkulkRunner
extends Node
## All the agents' trees and their shared keys.
##
## In a scene it runs 60 frames for each second of physics. Outside one, call `step`.

## Emitted before the trees' passes, which is the time for senses to write keys.
signal frame_started(frame: int)
## Emitted after them, which is the time for bodies to move.
signal frame_ended(frame: int)
## Emitted when an edit from the studio has changed what the `library` gives.
signal edited

const SkulkListener = preload("debug/listener.gd")
const SkulkClock = preload("engine/clock.gd")
const SkulkDice = preload("engine/dice.gd")
const SkulkMind = preload("engine/mind.gd")
const SkulkRegistry = preload("engine/registry.gd")
const SkulkSaving = preload("engine/saving.gd")
const SkulkSchedule = preload("engine/schedule.gd")
const SkulkSink = preload("engine/sink.gd")
const SkulkTimeline = preload("engine/timeline.gd")
const SkulkKey = preload("keys/key.gd")
const SkulkLibrary = preload("plan/library.gd")
const SkulkPlan = preload("plan/plan.gd")

## With an agent's id, it decides that agent's dice. Set it before adding any.
@export var random_seed := 0

var library := SkulkLibrary.new()
var registry := SkulkRegistry.new()
## What expressions can ask of the game, by name. Each gets the mind, and then its arguments.
var functions: Dictionary[String, Callable] = {}
## By id.
var minds: Dictionary[String, SkulkMind] = {}
## By "/world/NAME" or "/team/TEAM/NAME". Each is made when the first agent that has it is added.
var shared_keys: Dictionary[String, SkulkKey] = {}
## The saved state of each shared key that no agent has had since it was restored.
var unclaimed_keys := {}
var schedule: SkulkSchedule
## Why the latest agent could not be added, or the latest state restored; or "".
var fault := ""
## The set of the errors that its agents have reported.
var complaints := {}

## The frame that is running or, between two, the next.
var frame: int:
	get:
		return _timeline.frame
	set(value):
		_timeline.frame = value

## Where events go. With none, none is made.
var sink: SkulkSink:
	get:
		return _timeline.sink
	set(value):
		_timeline.sink = value
		for mind: SkulkMind in minds.values():
			mind.traced = value != null

var _timeline := SkulkTimeline.new()
var _next_index := 0
var _leaving: Array[SkulkMind] = []
var _is_removing := false
var _frames_owed := 0.0
var _listener: SkulkListener


func _init() -> void:
	schedule = SkulkSchedule.new(_timeline)
	_timeline.minds = minds


func _physics_process(delta: float) -> void:
	_frames_owed += delta * SkulkClock.FRAMES_A_SECOND
	while _frames_owed > 0.5:
		_frames_owed -= 1
		step()


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		_listen_if_asked()
	elif what == NOTIFICATION_PREDELETE:
		if _listener:
			_listener.close()
		for mind: SkulkMind in schedule.minds.values():
			_drop(mind)


## Gives the script of one of the game's tasks, conditions or services.
func register(type: String, script: GDScript) -> void:
	registry.register(type, script)


## Registers each task, condition and service in a folder, by the name that it is declared with.
func register_folder(folder: String) -> void:
	registry.register_folder(folder)


## Lets the studio attach. In a release build, or after an error, it gives null.
func listen(port := 7585, host := "127.0.0.1", token := "") -> SkulkListener:
	if not OS.is_debug_build():
		return null
	if not _listener:
		_listener = SkulkListener.new(self)
		add_child(_listener, false, INTERNAL_MODE_BACK)
	var cause := _listener.open(port, host, token)
	if cause:
		_refuse("cannot listen on %s:%d: %s" % [host, port, cause])
	return null if cause else _listener


## Adds an agent that runs an exported tree. After an error it gives null.
func add(id: String, tree: String, team := "", body: Variant = null) -> SkulkMind:
	var plan := library.tree(tree)
	return add_plan(id, plan, team, body) if plan else _refuse(library.fault)


## Adds an agent with an archetype's tree, slots, team and starting keys.
func spawn(id: String, archetype: String, body: Variant = null) -> SkulkMind:
	var kind := library.archetype(archetype)
	if not kind or not kind.plan:
		return _refuse("archetypes/%s.json has no tree" % archetype if kind else library.fault)
	if _fault_of_spawning(id, kind):
		return _refuse(_fault_of_spawning(id, kind))
	var mind := add_plan(id, kind.plan, kind.fields.team, body)
	mind.archetype = archetype
	for label: String in kind.keys:
		mind.keys[label].value = kind.keys[label]
	return mind


func add_plan(id: String, plan: SkulkPlan, team := "", body: Variant = null) -> SkulkMind:
	fault = _fault_of_adding(id, plan, team)
	if fault:
		return _refuse(fault)
	var mind := SkulkMind.new()
	mind.id = id
	mind.team = team
	mind.body = body
	mind.runner = self
	mind.plan = plan
	mind.dice = SkulkDice.new(random_seed, id)
	mind.frame = frame
	mind.traced = sink != null
	minds[id] = mind
	if _listener:
		_listener.note_added(mind)
	give_next_turn(mind)
	_make_keys(mind)
	mind.build()
	mind.wake()
	return mind


## For a live edit. The agent keeps those parts, and the keys that the new plan has too.
func change_plan(mind: SkulkMind, plan: SkulkPlan, kept: Dictionary) -> void:
	for label: String in mind.keys.keys():
		var key := mind.keys[label]
		key.readers.erase(mind)
		if label not in plan.keys or key.spec.scope != "agent":
			mind.keys.erase(label)
	mind.plan = plan
	_make_keys(mind)
	mind.build(kept)
	mind.wake()


## Aborts what the agent is doing, and drops it. During the trees' passes, that waits for their end.
func remove(mind: SkulkMind) -> void:
	if mind.runner != self or mind in _leaving:
		return
	_leaving.append(mind)
	if schedule.is_thinking():
		schedule.skip(mind)
	else:
		_remove_leavers()


## Runs one frame.
func step() -> void:
	if _listener:
		_listener.start_frame()
	frame_started.emit(frame)
	schedule.step()
	if _leaving:
		_remove_leavers()
	frame_ended.emit(frame - 1)
	if _listener:
		_listener.end_frame()


## Call it between frames, and not from a node or a key's signal.
func save() -> PackedByteArray:
	if schedule.is_thinking():
		_refuse("the state cannot be saved while trees are running; use call_deferred")
		return PackedByteArray()
	return SkulkSaving.save(self)


## Puts saved state into agents with the same ids. Returns whether it could.
func restore(state: PackedByteArray) -> bool:
	fault = "trees are running; use call_deferred"
	if not schedule.is_thinking():
		fault = SkulkSaving.restore(self, state)
	if fault:
		_refuse("the state cannot be restored: " + fault)
	elif _listener:
		_listener.note_restored()
	return not fault


## Puts an agent after all the others.
func give_next_turn(mind: SkulkMind) -> void:
	mind.index = _next_index
	schedule.minds[mind.index] = mind
	_next_index += 1


func _listen_if_asked() -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--skulk-listen=") and not _listener:
			var port := argument.get_slice("=", 1)
			if listen(port.to_int() if port.is_valid_int() else -1):
				print("Skulk: listening on port %d" % _listener.port)


func _refuse(reason: String) -> SkulkMind:
	fault = reason
	push_error("Skulk: " + reason)
	return null


func _fault_of_spawning(id: String, kind: SkulkLibrary.SkulkArchetype) -> String:
	var lacking := kind.lacks(functions)
	return lacking if lacking else _fault_of_adding(id, kind.plan, kind.fields.team)


func _fault_of_adding(id: String, plan: SkulkPlan, team: String) -> String:
	if id in minds:
		return "there is already an agent called " + id
	var lacking := registry.lacks(plan, functions)
	return lacking if lacking else _disagreement(plan, team)


func _disagreement(plan: SkulkPlan, team: String) -> String:
	for label in plan.keys:
		var spec := plan.keys[label]
		var key: SkulkKey = shared_keys.get(spec.subject(label, team))
		if key and key.spec.signature != spec.signature:
			return (
				"trees/%s.json: another tree declares the shared key %s differently"
				% [plan.name, label]
			)
	return ""


func _make_keys(mind: SkulkMind) -> void:
	for label in mind.plan.keys:
		var spec := mind.plan.keys[label]
		var subject := spec.subject(label, mind.team)
		if spec.scope == "agent":
			if label not in mind.keys:
				mind.keys[label] = SkulkKey.new(spec, subject, _timeline, mind.id)
			continue
		if subject not in shared_keys:
			shared_keys[subject] = SkulkKey.new(spec, subject, _timeline, "")
			if subject in unclaimed_keys:
				shared_keys[subject].restore(unclaimed_keys[subject])
				unclaimed_keys.erase(subject)
		mind.keys[label] = shared_keys[subject]
	for label: String in mind.plan.bits:
		var readers := mind.keys[label].readers
		readers[mind] = readers.get(mind, 0) | mind.plan.bits[label]
	mind.keys["self"].stored = mind.id
	mind.keys["self.team"].stored = mind.team


# An abort can run the game's code, which may remove more.
func _remove_leavers() -> void:
	if _is_removing:
		return
	_is_removing = true
	while _leaving:
		_leaving[0].stop(frame)
		if _listener:
			_listener.note_removed(_leaving[0])
		_drop(_leaving.pop_front())
	_is_removing = false


func _drop(mind: SkulkMind) -> void:
	schedule.move(mind, SkulkClock.NEVER)
	schedule.minds.erase(mind.index)
	minds.erase(mind.id)
	for key: SkulkKey in mind.keys.values():
		key.readers.erase(mind)
	mind.free_parts()
	mind.runner = null
