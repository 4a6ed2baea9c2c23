extends "sense.gd"
## A meter that rises while an agent sees someone, and takes it through its levels of alert.

const SAVED := [&"reading", &"index", &"_floor"]
const _DT := 1.0 / SkulkClock.FRAMES_A_SECOND
const _EDGE := 1e-9

var reading := 0.0
## Of its level.
var index := 0:
	set(value):
		index = mini(value, levels.size() - 1)
## From the lowest. Each has a `name`, starts `at` a reading, and is `put_at` another.
var levels: Array

var _floor := 0


func _init(agent: SkulkAgent, own: Dictionary) -> void:
	super(agent, own)
	levels = agent.kind.derived.levels


## After its settings have changed. It keeps to the level of the same name, or goes by the meter.
func retune() -> void:
	var level_name: String = levels[index].name
	var floor_name: String = levels[_floor].name
	levels = SkulkTuning.levels_of(settings)
	index = index_named(level_name) if index_named(level_name) >= 0 else _index_at(reading)
	_floor = clampi(index_named(floor_name), 0, index)


## Takes in what its keys start with, and every later write to them.
func follow_keys() -> void:
	var is_own := true
	for label: Variant in [settings.writes.level, settings.writes.state]:
		if label:
			var key := _agent.mind.keys[label]
			var start: Variant = key.spec.type.choices[0] if key.spec.type.choices else 0.0
			is_own = is_own and key.spec.scope == "agent"
			if key.spec.scope == "agent" and key.stored != start:
				_take_write(key.stored, label)
			key.changed.connect(_take_write.bind(label))
	if settings.levels and is_own:  # Its enum need not begin with its lowest level.
		_report()


func update() -> void:
	var sight := _agent.senses.sight
	var sees := sight and sight.seen
	if reading == 0 and not sees:
		return
	var before := reading
	var level_at: float = levels[index].at
	var next_at: float = levels[index + 1].at if index + 1 < levels.size() else INF
	var has_fallen := false
	if sees:
		reading = maxf(before, level_at) + settings.rise * sight.stir_rate() * _DT
		if reading >= next_at - _EDGE and next_at > _EDGE:
			reading = maxf(reading, next_at)
		reading = minf(reading, levels[-1].at)
	else:
		var falls_at: float = levels[_next_down(index)].at
		var seconds: Variant = levels[index].calm_after
		var is_calming: bool = seconds and level_at >= minf(before, levels[-1].at)
		reading -= ((level_at - falls_at) / seconds if is_calming else settings.decay) * _DT
		if reading - falls_at <= _EDGE:
			reading = falls_at
			has_fallen = falls_at < level_at
	if has_fallen or reading >= next_at:
		var is_by_time: bool = reading < level_at and (settings.levels or settings.noises)
		if is_by_time:  # It may never have seen anyone.
			_agent.notice(&"stirred", "time passing", [level_at, reading])
		_put(reading, _settled(reading), &"stirred" if is_by_time else &"sighting")
	elif int(10 * reading + _EDGE) != int(10 * before + _EDGE):
		_report()


## Raises the meter at once, if that is something that alerts this agent.
func alarm(by: String) -> void:
	var wanted := index_named(settings.alerted_to)
	if by in settings.alerted_by and wanted >= index:
		_put(minf(maxf(levels[wanted].put_at, reading), levels[-1].at), wanted, &"stimulus")


## `nearness` is 1 at the noise's source, and 0 as far off as it carries.
func hear(kind: String, nearness: float) -> void:
	var effect: Variant = settings.noises.get(kind)
	effect = effect if effect else settings.noises.get("*")
	if effect:
		var amount: float = effect.by * (effect.faint + (1 - effect.faint) * nearness)
		change(amount, index_named(effect.up_to), "the " + kind, &"heard")


## Raises the meter as far as the level `highest`, or with a negative amount calms it.
## `reason` and `cause` are for the debugger.
func change(amount: float, highest: int, reason := "the game", cause: Variant = &"") -> void:
	var after := reading
	if amount <= 0:
		after = maxf(reading + amount, minf(reading, levels[_floor].at))
	elif index <= highest:  # Like a sighting, it starts the calming of the present level afresh.
		after = maxf(
			reading, minf(maxf(reading, levels[index].at) + amount, levels[highest].put_at)
		)
	if after != reading:
		_put(after, _settled(after), cause, reason)


## Puts it at a level, beneath its floor too. The meter goes to `to`, or else to that level's.
func set_level(wanted: int, to := NAN, reason := "the game", cause: Variant = &"") -> void:
	var after: float = levels[wanted].put_at if is_nan(to) else to
	if after != reading or wanted != index:
		_floor = mini(wanted, _floor)
		_put(after, wanted, cause, reason)


## With no name, the highest. It is -1 if there is no such level.
func index_named(name: Variant) -> int:
	if not name:
		return levels.size() - 1
	return levels.find_custom(func(level: Dictionary) -> bool: return level.name == name)


func _take_write(value: Variant, label: String) -> void:
	if not _agent.mind or _agent.world.is_filling(_agent.mind.keys[label].subject):
		return
	var key := _agent.mind.keys[label]
	var reason := "a write to " + key.spec.name
	if value is String and value in _choices():
		set_level(_choices().find(value), NAN, reason, key)
	elif value is float and not is_nan(value):
		var to := clampf(value, 0.0, levels[-1].at)
		set_level(_index_at(to) if to < levels[_floor].at else _settled(to), to, reason, key)
		if key.spec.scope == "agent":
			_report()


func _index_at(meter: float) -> int:
	return maxi(0, levels.rfind_custom(func(level: Dictionary) -> bool: return level.at <= meter))


func _next_down(from: int) -> int:
	return mini(from, maxi(levels[from].falls_to, _floor))


# The level that it comes to from its present one, when the meter holds this.
func _settled(meter: float) -> int:
	var level := index
	while _next_down(level) < level and meter <= levels[_next_down(level)].at:
		level = _next_down(level)
	return maxi(level, _index_at(meter))


func _put(meter: float, level: int, cause: Variant, reason := "") -> void:
	if reason:
		_agent.notice(&"stirred", reason, [reading, meter], cause)
	reading = meter
	if level > index:
		_floor = maxi(_floor, levels[level].floor)
	var is_new := level != index
	index = level
	if is_new:
		_agent.notice(&"mood", levels[index].name, null, &"stirred" if reason else cause)
	_report(&"stirred" if reason and not is_new else &"mood")


func _report(cause := &"mood") -> void:
	_fill("level", int(10 * reading + _EDGE) / 10.0, cause, "suspicion")
	if settings.writes.state and _agent.mind and index < _choices().size():
		_fill("state", _choices()[index], cause, "suspicion")


# The value of the state's enum that stands for each level.
func _choices() -> Array:
	var derived := _agent.kind.derived
	if is_same(levels, derived.levels) or not settings.writes.state:
		return derived.get("level_choices", [])
	var values: Array = _agent.mind.keys[settings.writes.state].spec.type.choices
	var names := levels.map(func(level: Dictionary) -> String: return level.name)
	return names if settings.levels and names.all(values.has) else values.slice(0, names.size())
