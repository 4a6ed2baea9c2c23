extends RefCounted
## Gets one walker past other characters on its path.
##
## Godot's avoidance keeps it clear of agents, but can bring it to a halt before one. Then, or when
## it bumps into a character or a corner, it veers to one side.

const SkulkAgent = preload("agent.gd")
const SkulkAvoidance = preload("avoidance.gd")
const SkulkBystanders = preload("bystanders.gd")
const SkulkCorners = preload("corners.gd")
const SkulkSpace = preload("space.gd")
const SkulkWays = preload("ways.gd")

const SAVED := [
	&"settled_for",
	&"_veer",
	&"_veers_until",
	&"_crowded_until",
	&"_least",
	&"_gained",
	&"_round",
	&"_yields_until"
]
const _VEER := 1.1  # Radians,
const _VEER_FOR := 8  # for so many frames.
const _CRAWL := 0.3  # The share of its speed below which it is being held up.
const _BACKING := 0.3  # The most of its speed at which it backs away.
const _YIELD_FOR := 90  # Frames.
const _CROWDED_FOR := 30  # Frames after it last gave way.
const _RECHECK := 6  # Frames between looks for a short cut,
const _CUT_WITHIN := 1.5  # within so many metres of a corner.
const _ELBOW := 0.3  # Metres between two who are up against each other.
const _GAIN := 0.1  # Metres nearer to its goal that it must come,
const _PATIENCE := 45  # in so many frames, to go on trying at the edge of a crowd.

var avoidance: SkulkAvoidance
## The goal of its latest move, from when it arrives until it walks again.
var settled_for := Vector2.INF
## Whether a wall held up its latest step.
var is_walled := false

var _agent: SkulkAgent
var _veer := _VEER
var _veers_until := 0
var _crowded_until := 0
var _yields_until := 0
# The angle by which it is going round bystanders, or 0.
var _round := 0.0
# The nearest that it has come to its goal, and the frame at which it did.
var _least := INF
var _gained := 0


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	avoidance = SkulkAvoidance.new(agent)


## Its move has ended, or given way to another.
func start_afresh() -> void:
	_least = INF
	_round = 0.0
	is_walled = false


## It has been at a standstill. For a while it will back away as fast as others need it to.
func try_other_side() -> void:
	_veer = -_veer
	_yields_until = _agent.world.frame + _YIELD_FOR


## Whether it has lately given way to anyone.
func is_crowded() -> bool:
	return _agent.world.frame < _crowded_until or _round != 0


## Whether it is among several who are all trying to walk, and so may yet be let through.
func is_in_jam() -> bool:
	if not is_crowded():
		return false
	var walkers := 0
	for other: SkulkAgent in _agent.world.agents.values():
		var reach := 2 * (other.radius + _agent.radius)
		if other != _agent and other.mover.corners and other.at.distance_to(_agent.at) < reach:
			walkers += 1
	return walkers > 1


## Starts to go round bystanders if it `is_hindered`, and goes on until the way is free of them.
func mind_bystanders(corner: Vector2, is_hindered: bool) -> void:
	if _round or is_hindered:
		_round = SkulkBystanders.angle_round(_agent, corner, _round)


## Takes a step, or as good a one as others leave room for. Returns the way to face.
func take(step: Vector2) -> Vector2:
	var frame := _agent.world.frame
	var wanted := _veered(step)
	var is_avoiding := avoidance.detour != Vector2.INF
	var taken := _detour_from(step) if is_avoiding else wanted
	var has_bumped := _agent.space.walk(taken)
	if has_bumped or (is_avoiding and taken.dot(wanted) < _CRAWL * step.length_squared()):
		if frame >= _crowded_until:
			_veer = _VEER
		if not SkulkCorners.is_open(_agent, _agent.at, _aside(step)):
			_veer = -_veer
		_veers_until = frame + _VEER_FOR
	var moved := _agent.space.place() - _agent.at
	is_walled = not has_bumped and moved.dot(taken) < _CRAWL * taken.length_squared()
	var side := SkulkCorners.way_round(_agent, step) if is_walled else 0
	if side:
		_veer = side * _VEER
		_veers_until = frame + _VEER_FOR
	if has_bumped or is_avoiding:
		_crowded_until = frame + _CROWDED_FOR
	settled_for = Vector2.INF
	if _round:
		return taken
	return step + taken if frame < _crowded_until else step


## Lets others know of its next step, which may be none. `target` is what it is walking to.
func announce(step: Vector2, target: Variant) -> void:
	if _agent.avoids and _agent.space.can_walk():
		avoidance.report(
			_veered(step), _agent.world.agents.get(target) if target is String else null
		)
	else:
		avoidance.withdraw()


## Whether to make for the `next` corner. In a crowd, it may never get right up to this one.
func is_done_with(corner: Vector2, next: Vector2, stride: float) -> bool:
	var gap := _agent.at.distance_to(corner)
	if gap < maxf(SkulkSpace.TOUCHING, stride):
		return true
	var frame := _agent.world.frame
	if not is_crowded() or gap > _CUT_WITHIN or (frame + _agent.row) % _RECHECK:
		return false
	return SkulkWays.can_slide_to(_agent, next)


## Whether it is up against one who stands on its goal, or can get no further into a crowd there.
func is_kept_off(goal: Vector2) -> bool:
	var frame := _agent.world.frame
	if _agent.at.distance_to(goal) < _least - _GAIN:
		_least = _agent.at.distance_to(goal)
		_gained = frame
	if not is_crowded() or (frame + _agent.row) % _RECHECK:
		return false
	for other: SkulkAgent in _agent.world.agents.values():
		var touching := other.radius + _agent.radius
		if other.at.distance_to(_agent.at) > touching + _ELBOW or other == _agent or not other.kind:
			continue
		if other.at.distance_to(goal) <= touching and not other.space.velocity():
			return true
		if (
			frame - _gained > _PATIENCE
			and other.mover.steering.settled_for.distance_to(goal) <= touching
		):
			return true
	return false


# If it backed away at full speed, one who met it would drive it before them and never give way.
func _detour_from(step: Vector2) -> Vector2:
	var detour := avoidance.detour.limit_length(step.length())
	if _agent.world.frame < _yields_until:
		return detour
	var ahead := step.normalized()
	return detour - ahead * minf(0, detour.dot(ahead) + _BACKING * step.length())


# The room that it needs on the side to which it veers.
func _aside(step: Vector2) -> Vector2:
	return step.normalized().rotated(signf(_veer) * PI / 2) * 2 * _agent.radius


func _veered(step: Vector2) -> Vector2:
	if _round:
		return step.rotated(_round)
	return step.rotated(_veer) if _agent.world.frame < _veers_until else step
