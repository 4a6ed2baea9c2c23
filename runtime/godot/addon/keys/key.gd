class_name SkulkKey
extends RefCounted
## The live value of one blackboard key, which wakes the agents that watch it.

## Emitted when the value changes, and each time that a trigger fires.
signal changed(value: Variant)

const SkulkValues = preload("values.gd")
const SkulkKeySpec = preload("key_spec.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkTimeline = preload("../engine/timeline.gd")

## Assigning to it writes the key, or fires it if it is a trigger.
var value: Variant:
	get:
		was_read = true
		return stored
	set(given):
		var fault := write(given)
		if fault:
			var whose := " of " + _agent if _agent else ""
			var place := _timeline.where(_agent)
			push_error("Skulk: %sthe key %s%s cannot be set: %s" % [place, subject, whose, fault])

## A point as Godot has it; Vector2.INF if it is unset.
var vector: Vector2:
	get:
		was_read = true
		return Vector2(stored[0], stored[1]) if stored is Array else Vector2.INF
	set(given):
		value = null if given == Vector2.INF else given

var spec: SkulkKeySpec
var subject: String
## The value, for the engine to read without a call.
var stored: Variant
## How often a trigger has fired, and the first frame at which the latest firing no longer counts.
var firings := 0
var expiry := 0
## Each mind that reads it, with the bit that stands for this key in its masks.
var readers: Dictionary[SkulkMind, int] = {}
## The debugger clears this, to learn what a game's condition reads.
var was_read := false

var _timeline: SkulkTimeline
var _agent: String
# Each is [agent, address, value]. The last prevails.
var _holds := []
var _beneath: Variant


func _init(declared: SkulkKeySpec, called: String, timeline: SkulkTimeline, agent: String) -> void:
	spec = declared
	subject = called
	stored = declared.default
	_timeline = timeline
	_agent = agent


## Writes the key, or fires it if it is a trigger. Returns why the value does not fit, or "".
func write(given: Variant) -> String:
	var type := spec.type
	var fitted: Variant = type.coerce(given)
	if type.fault:
		return type.fault
	if _holds:
		if _timeline.sink and not SkulkValues.same(fitted, _beneath):
			_timeline.sink.explain(_agent, &"keep_back", subject, null)
		_beneath = fitted
	elif spec.expires:
		firings += 1
		expiry = _timeline.frame + spec.expires + 1
		_announce(&"fire", fitted)
	elif not SkulkValues.same(fitted, stored):
		_announce(&"write", fitted)
	return ""


## Keeps it at a value until `release`. A write meanwhile takes effect when the last hold ends.
func hold(agent: String, address: String, held: Variant) -> void:
	if not _holds:
		_beneath = stored
		if _timeline.sink:
			_timeline.sink.explain(_agent, &"hold", subject, null)
	_holds.append([agent, address, held])
	_settle()


## Ends one part's hold or, with no address, all those of an agent.
func release(agent: String, address := "") -> void:
	if _holds:
		for index in range(_holds.size() - 1, -1, -1):
			if _holds[index][0] == agent and address in ["", _holds[index][1]]:
				_holds.remove_at(index)
		if _timeline.sink and not SkulkValues.same(_showing(), stored):
			var holder := "%s/%s" % _holds[-1].slice(0, 2) if _holds else ""
			_timeline.sink.explain(_agent, &"uncover", subject, holder)
		_settle()


## Changes the value, and any that a hold has put aside, without firing a trigger.
func amend(change: Callable) -> void:
	for one: Array in _holds:
		one[2] = change.call(one[2])
	_beneath = change.call(_beneath if _holds else stored)
	_settle()


## Takes an edited declaration. A value that was still the old default follows the new one.
func redeclare(declared: SkulkKeySpec) -> void:
	var old := spec
	spec = declared
	expiry = expiry + spec.expires - old.expires if expiry and spec.expires else 0
	if old.type.name != spec.type.name:
		_holds = []
		stored = spec.default
	elif old.signature != spec.signature:
		amend(_following.bind(old.default))


func save() -> Array:
	return [stored, firings, expiry, _holds, _beneath]


## A value that its type no longer takes gives way to the default.
func restore(saved: Array) -> void:
	stored = _refitted(saved[0])
	firings = saved[1]
	expiry = saved[2]
	_holds = saved[3]
	for one: Array in _holds:
		one[2] = _refitted(one[2])
	_beneath = _refitted(saved[4]) if _holds else null


func _refitted(saved: Variant) -> Variant:
	var fitted: Variant = spec.type.coerce(saved)
	return spec.default if spec.type.fault else fitted


func _following(held: Variant, old_default: Variant) -> Variant:
	return spec.default if SkulkValues.same(held, old_default) else _refitted(held)


func _showing() -> Variant:
	return _holds[-1][2] if _holds else _beneath


func _settle() -> void:
	if not SkulkValues.same(_showing(), stored):
		_announce(&"write", _showing())


func _announce(kind: StringName, fitted: Variant) -> void:
	stored = fitted
	if _timeline.sink:
		_timeline.sink.record(_timeline.frame, _agent, kind, subject, fitted)
	for mind: SkulkMind in readers:
		mind.key_changed(readers[mind])
	changed.emit(fitted)
