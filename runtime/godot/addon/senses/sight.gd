extends "sense.gd"
## The sense that notices others within cones of view, by ray casts.

const SkulkChoosing = preload("choosing.gd")

const SAVED := [
	&"_outscored_since", &"seen", &"_in_sight", &"_stirrer", &"_cone", &"_has_looked", &"_sighting"
]
# Something on the edge of a cone is in it, though Godot keeps places and angles in 32 bits.
const _EDGE := 1e-4

## The id of its target, or "".
var seen := ""
## The main one first. Each has `range`, `keep`, `half_angle`, `turn`, `ahead` and `aside`.
var cones: Array

var _reach: float
var _interval: int
var _outscored_since := SkulkChoosing.NO_RIVAL
var _has_looked := false
# With `all_seen`: each that it sees, the earliest noticed first.
var _in_sight := []
# Whoever raises its suspicion fastest, and the cone that holds that one.
var _stirrer := ""
var _cone := 0
# Its target's latest place and velocity.
var _sighting := []


func _init(agent: SkulkAgent, own: Dictionary) -> void:
	super(agent, own)
	cones = agent.kind.derived.cones
	_reach = agent.kind.derived.sight_reach
	_interval = maxi(1, SkulkClock.frames(own.interval))


## After its settings have changed.
func retune() -> void:
	cones = SkulkTuning.cones_of(settings)
	_reach = SkulkTuning.reach_of(cones)
	_interval = maxi(1, SkulkClock.frames(settings.interval))


# Agents take turns to look, so that the work is spread over the frames of their interval.
func update() -> void:
	if _has_looked and (_agent.world.frame + _agent.row) % _interval:
		return
	_has_looked = true
	if settings.writes.all_seen or settings.choose:
		_look_round()
	else:
		_look()


## Of the cones that hold a place, the one in which suspicion rises fastest; or -1.
func cone_holding(at: Vector2, other: SkulkAgent = null, keeping := false) -> int:
	var best := -1
	var fastest := -1.0
	var scale := other.visibility if other else 1.0
	for index in cones.size() if scale > 0 else 0:
		var cone: Dictionary = cones[index]
		var eye := eye_of(cone)
		var gap := eye.distance_to(at)
		var reach: float = (cone.keep if keeping else cone.range) * scale
		if gap > (minf(reach, cone.crouch) if other and other.crouching else reach) + _EDGE:
			continue
		var off := SkulkAgent.turn_between(
			_agent.facing + cone.turn, rad_to_deg((at - eye).angle())
		)
		if gap and absf(off) > cone.half_angle + _EDGE:
			continue
		var rate := _rate_in(cone, gap)
		if rate > fastest and _agent.space.sight_is_clear(eye, at, other):
			best = index
			fastest = rate
	return best


## Where a cone starts. Walking up to a wall must not put the eye through it.
func eye_of(cone: Dictionary) -> Vector2:
	if not (cone.ahead or cone.aside):
		return _agent.at
	var is_mounted := not _agent.space.can_walk()
	var facing := _agent.home_facing if is_mounted else _agent.facing
	var eye := _agent.at + Vector2(cone.ahead, cone.aside).rotated(deg_to_rad(facing))
	return eye if is_mounted or _agent.space.sight_is_clear(_agent.at, eye) else _agent.at


## The factor on the rise of its suspicion, while it sees someone.
func stir_rate() -> float:
	return _rate_for(_agent.world.agents[_stirrer], mini(_cone, cones.size() - 1))


## Which way one that sweeps should face now.
func swivel_angle() -> float:
	if settings.follows_target and seen:
		return _agent.facing + _agent.turn_towards(_agent.place_of(seen))
	var seconds: float = settings.sweep_seconds
	var leg: float = seconds + settings.sweep_pause
	var time := fmod(float(_agent.world.frame) / SkulkClock.FRAMES_A_SECOND + seconds / 2, 2 * leg)
	var across := 2 * minf(1.0, fmod(time, leg) / seconds) - 1
	return _agent.home_facing + settings.sweep * (across if time < leg else -across)


func let_go_of(gone: String) -> void:
	if gone in _in_sight:
		_in_sight.erase(gone)
		_agent.notice(&"sighted", gone)
		_fill("all_seen", _in_sight, &"sighted")
	if seen == gone:
		_report(null, 0)
	elif _stirrer == gone:
		_stirrer = seen


func _look() -> void:
	var other: SkulkAgent = _agent.world.agents.get(seen)
	var cone := cone_holding(other.at, other, true) if other and _looks_for(other) else -1
	if cone < 0:
		for candidate in _nearest_first():
			cone = cone_holding(candidate.at, candidate)
			if cone >= 0:
				other = candidate
				break
	if seen or cone >= 0:
		_report(other if cone >= 0 else null, cone)


# The game may change someone's tags while it is in sight, and an edit may change what is sought.
func _looks_for(other: SkulkAgent) -> bool:
	if settings.attitude != "any" and settings.attitude != _agent.attitude_to(other.team):
		return false
	return not settings.tags or settings.tags.any(other.tags.has)


# The look of one that knows all that it sees.
func _look_round() -> void:
	var found: Dictionary[SkulkAgent, int] = {}
	for other in _nearest_first():
		var cone := cone_holding(other.at, other, true)
		if cone >= 0 and (other.id in _in_sight or cone_holding(other.at, other) >= 0):
			found[other] = cone
	if not found and not _in_sight:
		return
	var ids := found.keys().map(func(other: SkulkAgent) -> String: return other.id)
	_list(found.keys())
	var scores := _scores_of(ids)
	var choice := SkulkChoosing.choice_among(
		scores, seen, _outscored_since, settings, _agent.world.frame
	)
	var target: SkulkAgent = _agent.world.agents.get(choice[0])
	_outscored_since = choice[1]
	if _agent.kind.choose and _agent.mind and _agent.mind.traced and ids:
		_agent.notice(&"scored", choice[0], SkulkChoosing.shown(ids, scores, choice[1]))
	var memory := _agent.senses.memory
	for other in found:
		if memory and other != target:
			memory.note(other.id, other.at)
	if target or seen:
		_report(target, found[target] if target else 0, seen in ids)
	for other in found:
		if other.id in scores and _rate_for(other, found[other]) > stir_rate():
			_stirrer = other.id
			_cone = found[other]
	if memory and found and not (target and _agent.is_hostile_to(target.id)):
		memory.update()
		memory.report(&"look")


# With no `choose` all are equal, so it keeps its target, or else takes the nearest.
func _scores_of(ids: Array) -> Dictionary:
	if _agent.kind.choose and _agent.mind and ids:
		return SkulkChoosing.scores_of(_agent, ids, seen)
	var scores := {}
	for id: String in ids:
		scores[id] = 0.0
	return scores


func _list(others: Array) -> void:
	others.sort_custom(func(a: SkulkAgent, b: SkulkAgent) -> bool: return a.row < b.row)
	var ids := others.map(func(other: SkulkAgent) -> String: return other.id)
	var now := _in_sight.filter(ids.has)
	now += ids.filter(func(id: String) -> bool: return id not in now)
	if now != _in_sight:
		var either := _in_sight + now
		either.sort()
		for id: String in either:
			if (id in now) != (id in _in_sight):
				_agent.notice(&"sighted", id, _agent.world.frame + 1 if id in now else null)
		_in_sight = now
		_fill("all_seen", now, &"sighted")


func _nearest_first() -> Array[SkulkAgent]:
	var reach := _reach + _EDGE
	var at := _agent.at
	var near := []
	for other in _noticed(settings.tags):
		var gap := at.distance_to(other.at)
		if gap <= reach * maxf(1.0, other.visibility):
			near.append([gap, other.row, other])
	near.sort()
	var found: Array[SkulkAgent] = []
	for entry: Array in near:
		found.append(entry[2])
	return found


# `still_sees` is for a target that it turns from by choice, and has not lost.
func _report(other: SkulkAgent, cone: int, still_sees := false) -> void:
	var before := seen
	var sighting := _sighting
	seen = other.id if other else ""
	_stirrer = seen
	_cone = cone
	_sighting = [other.at, other.space.velocity()] if seen else []
	if before and before != seen and not still_sees:
		_agent.notice(&"lost", before, null, &"sighting")
		if before in _agent.world.agents:
			_agent.senses.predict(before, sighting[0], sighting[1])
	if seen and before != seen:
		_agent.notice(&"saw", seen, other.at, &"scored")
	_fill("seen", seen if seen else null, &"scored" if still_sees and not seen else &"sighting")
	if seen:
		_fill("last_seen", other.at, &"sighting")
		_agent.senses.remember(seen, other.at, &"sighting")


func _rate_for(other: SkulkAgent, cone: int) -> float:
	return _rate_in(cones[cone], eye_of(cones[cone]).distance_to(other.at)) * other.visibility


func _rate_in(cone: Dictionary, gap: float) -> float:
	var meter := _agent.senses.suspicion
	return cone.rate * (meter.settings.far_rate if meter and gap > cone.near else 1.0)
