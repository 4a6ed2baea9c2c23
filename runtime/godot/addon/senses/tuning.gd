extends RefCounted
## The numbers of senses that follow keys, and the cones and levels that follow from those.

const SkulkValues = preload("../keys/values.gd")

const _ABOVE_ZERO := 1e-300
const _APART := 0.01
const _MOODS := ["idle", "suspicious", "alert"]


## Puts in `fields` the nearest to a key's value that the number can be. For NaN, or for none where
## a number is needed, that is the one in `start`.
static func put(binding: Dictionary, value: Variant, fields: Dictionary, start: Dictionary) -> void:
	var holder := fields
	var first := start
	for step: String in binding.path.slice(0, -1):
		holder = holder[step]
		first = first[step]
	var name: String = binding.path[-1]
	if SkulkValues.is_number(value) and not is_nan(value):
		holder[name] = clampf(value, binding.least, binding.most)
	else:
		holder[name] = null if value == null and binding.is_optional else first[name]


## The main one first. Each keeps someone as far past its range as that does.
static func cones_of(sight: Dictionary) -> Array:
	var keep := maxf(sight.range, sight.lose_range if sight.lose_range else 0.0)
	var near: float = keep if sight.near_range == null else sight.near_range
	var crouch := INF if sight.far_sees_crouching else near
	var cones := [_cone(sight, {"keep": keep, "near": near, "crouch": crouch, "rate": 1.0})]
	for one: Variant in sight.cones.values():
		if one:
			var own := {"keep": one.range + (keep - sight.range), "rate": one.rate}
			cones.append(_cone(one, own.merged({"near": INF, "crouch": INF})))
	return cones


## How far from its centre it could keep someone in sight.
static func reach_of(cones: Array) -> float:
	var reach := 0.0
	for cone: Dictionary in cones:
		reach = maxf(reach, cone.keep + Vector2(cone.ahead, cone.aside).length())
	return reach


## From the lowest, which is at 0.
static func levels_of(meter: Dictionary) -> Array:
	var named := []
	for name: String in meter.levels:
		if meter.levels[name]:
			named.append([meter.levels[name].at, named.size(), name])
	named.sort()
	var levels := [] if named and named[0][0] == 0 else [_level("idle", 0.0)]
	if not named:
		levels.append(_level("suspicious", _ABOVE_ZERO))
		levels.append(_level("alert", meter.alert_at, meter.calm_after))
	for entry: Array in named:
		var own: Dictionary = meter.levels[entry[2]]
		var usual := "idle" if not levels else ("alert" if entry == named[-1] else "suspicious")
		var look := {"mood": _MOODS.find(own.shown_as if own.shown_as else usual)}
		look.colour = own.colour
		levels.append(look.merged(_level_above(levels, entry[2], own)))
	for index in levels.size():
		var at: float = levels[index].at
		levels[index].put_at = levels[index + 1].at / 2 if at == _ABOVE_ZERO else at
	return levels


static func _cone(settings: Dictionary, cone: Dictionary) -> Dictionary:
	for name: String in ["ahead", "aside", "turn", "half_angle", "range"]:
		cone[name] = settings[name]
	return cone


static func _level(name: String, at: float, calm_after: Variant = null) -> Dictionary:
	var level := {"name": name, "at": at, "calm_after": calm_after, "falls_to": 0, "floor": 0}
	return level.merged({"mood": _MOODS.find(name), "colour": null})


static func _level_above(lower: Array, name: String, own: Dictionary) -> Dictionary:
	if not lower:
		return _level(name, 0.0, own.calm_after)
	var names := lower.map(func(one: Dictionary) -> String: return one.name)
	var level := _level(name, maxf(own.at, lower[-1].at + _APART), own.calm_after)
	level.falls_to = names.rfind(own.falls_to) if own.falls_to in names else lower.size() - 1
	level.floor = maxi((names + [name]).rfind(own.floor), lower[-1].floor)
	return level
