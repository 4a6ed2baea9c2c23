extends RefCounted
## One agent's senses. Each that its archetype lacks is null.

const SkulkAgent = preload("../bodies/agent.gd")
const SkulkHearing = preload("hearing.gd")
const SkulkMemory = preload("memory.gd")
const SkulkSight = preload("sight.gd")
const SkulkSuspicion = preload("suspicion.gd")
const SkulkTouch = preload("touch.gd")
const SkulkTuning = preload("tuning.gd")

## Those that have an `update`, in the order that they run.
const EACH_FRAME: Array[StringName] = [&"sight", &"touch", &"suspicion", &"memory"]

var sight: SkulkSight
var hearing: SkulkHearing
var touch: SkulkTouch
var memory: SkulkMemory
var suspicion: SkulkSuspicion

var _agent: SkulkAgent
var _fields: Dictionary
# Its numbers that follow keys.
var _bindings: Array


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	_fields = agent.kind.fields if agent.kind else {}
	_bindings = agent.kind.derived.get("bindings", []) if agent.kind else []
	if _bindings:
		_fields = _fields.duplicate(true)
	sight = _make(SkulkSight, "sight")
	hearing = _make(SkulkHearing, "hearing")
	touch = _make(SkulkTouch, "touch")
	memory = _make(SkulkMemory, "memory")
	suspicion = _make(SkulkSuspicion, "suspicion")


## Begins to follow the keys that a tree may write.
func start() -> void:
	read_numbers()
	for binding: Dictionary in _bindings:
		var key := _agent.mind.keys[binding.key]
		if not key.changed.is_connected(_retune):
			key.changed.connect(_retune)
	if memory and _agent.mind:
		memory.follow_keys()
	if suspicion and _agent.mind:
		suspicion.follow_keys()


## Takes the numbers that follow keys as those now are. It writes no key.
func read_numbers() -> void:
	for binding: Dictionary in _bindings:
		var key: RefCounted = _agent.mind.keys.get(binding.key)
		if key:  # An edit changes its keys before it replaces its senses.
			SkulkTuning.put(binding, key.stored, _fields, _agent.kind.fields)
	if _bindings and sight:
		sight.retune()
	if _bindings and suspicion:
		suspicion.retune()


## After an edit: takes over what the senses that it replaces knew.
func go_on_from(old: RefCounted) -> void:
	for name: StringName in EACH_FRAME:
		var sense: RefCounted = get(name)
		var before: RefCounted = old.get(name)
		if sense and before and (sense != suspicion or sense.levels.size() == before.levels.size()):
			for variable: StringName in sense.SAVED:
				sense.set(variable, before.get(variable))


func remember(other: Variant, at: Vector2, cause := &"stimulus") -> void:
	if memory and memory.note(other, at):
		memory.report(cause)


## `by` is "damage", "touch" or "report".
func alarm(by: String, other: Variant, at: Vector2) -> void:
	remember(other, at)
	if suspicion:
		suspicion.alarm(by)


func feel_harm(amount: float, by: String, origin: Vector2) -> void:
	var damage: Variant = _fields.get("damage")
	if damage and amount >= damage.least:
		_agent.notice(&"felt", by, origin)
		_agent.fill(damage.writes.hurt_by, by if by in _agent.world.agents else null, &"felt")
		_agent.fill(damage.writes.hurt_from, origin, &"felt")
		_agent.fill(damage.writes.amount, amount, &"felt")
		alarm("damage", by, origin)


func take_report(teller: SkulkAgent, about: Variant, at: Vector2) -> void:
	var reports: Variant = _fields.get("reports")
	if reports and _agent.at.distance_to(teller.at) <= reports.range:
		_agent.notice(&"told", teller.id, at, &"report")
		_agent.fill(reports.writes.about, about, &"told")
		_agent.fill(reports.writes.reported_at, at, &"told")
		_agent.fill(reports.writes.told_by, teller.id, &"told")
		alarm("report", about, at)


## Guesses where one that it has lost will be, from its last known place and velocity.
func predict(other: String, at: Vector2, velocity: Vector2) -> void:
	var prediction: Variant = _fields.get("prediction")
	if prediction:
		var guess := _agent.space.floor_towards(at, velocity * prediction.seconds)
		_agent.notice(&"predicted", other, guess, &"sighting")
		_agent.fill(prediction.writes.predicted_at, guess, &"predicted")


## That one has left the world.
func let_go_of(gone: String) -> void:
	for sense: RefCounted in [sight, touch, memory]:
		if sense:
			sense.let_go_of(gone)


func _retune(_value: Variant) -> void:
	if not _agent.world or not _agent.mind:
		return
	var remembers_for: float = memory.settings.seconds if memory else 0.0
	read_numbers()
	if memory and memory.settings.seconds != remembers_for:
		memory.update()


func _make(script: GDScript, name: String) -> RefCounted:
	return script.new(_agent, _fields[name]) if _fields.get(name) else null
