extends RefCounted
## Gets one walker past other characters on its path.
##
## Godot's avoidance keeps it clear of agents, but can bring it to a halt before one. Then, or when
## it bumps into a character, it veers to one side.

const SkulkAgent = preload("agent.gd")
const SkulkAvoidance = preload("avoidance.gd")
const SkulkSpace = preload("space.gd")
const SkulkWays = preload("ways.gd")

const SAVED := [&"settled_for", &"_veer", &"_veers_until", &"_crowded_until", &"_least", &"_gained"]
const _VEER := 1.1  # Radians,
const _VEER_FOR := 8  # for so many frames.
const _CRAWL := 0.3  # The share of its speed below which it is being held up.
const _CROWDED_FOR := 30  # Frames after it last gave way.
const _RECHECK := 6  # Frames between looks for a short cut,
const _CUT_WITHIN := 1.5  # within so many metres of a corner.
const _ELBOW := 0.3  # Metres between two who are up against each other.
const _GAIN := 0.1  # Metres nearer to its goal that it must come,
const _PATIENCE := 45  # in so many frames, to go on trying at the edge of a crowd.

var avoidance: SkulkAvoidance
## The goal of its latest move, from when it arrives until it walks again.
var settled_for := Vector2.INF

var _agent: SkulkAgent
var _veer := _VEER
var _veers_until := 0
var _crowded_until := 0
# The nearest that it has come to its goal, and the frame at which it did.
var _least := INF
var _gained := 0


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	avoidance = SkulkAvoidance.new(agent)


## Its move has ended, or given way to another.
func start_afresh() -> void:
	_least = INF


func try_other_side() -> void:
	_veer = -_veer


## Takes a step, or as good a one as others leave room for. Returns the way to face.
func take(step: Vector2) -> Vector2:
	var frame := _agent.world.frame
	var wanted := _veered(step)
	var is_avoiding := avoidance.detour != Vector2.INF
	var taken := avoidance.detour.limit_length(step.length()) if is_avoiding else wanted
	var has_bumped := _agent.space.walk(taken)
	if has_bumped or (is_avoiding and taken.dot(wanted) < _CRAWL * step.length_squared()):
		if frame >= _crowded_until:
			_veer = _VEER
		_veers_until = frame + _VEER_FOR
	if has_bumped or is_avoiding:
		_crowded_until = frame + _CROWDED_FOR
	settled_for = Vector2.INF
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
	if frame >= _crowded_until or gap > _CUT_WITHIN or (frame + _agent.row) % _RECHECK:
		return false
	return SkulkWays.can_slide_to(_agent, next)


## Whether it is up against one who stands on its goal, or can get no further into a crowd there.
func is_kept_off(goal: Vector2) -> bool:
	var frame := _agent.world.frame
	if _agent.at.distance_to(goal) < _least - _GAIN:
		_least = _agent.at.distance_to(goal)
		_gained = frame
	if frame >= _crowded_until or (frame + _agent.row) % _RECHECK:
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


func _veered(step: Vector2) -> Vector2:
	return step.rotated(_veer) if _agent.world.frame < _veers_until else step
