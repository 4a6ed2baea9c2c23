extends RefCounted
## Carries out one agent's moves and turns, a frame at a time.
##
## It has a "move" and a "face" channel. Each holds the order of the node that last took it.

const SkulkClock = preload("../engine/clock.gd")
const SkulkAgent = preload("agent.gd")
const SkulkCorners = preload("corners.gd")
const SkulkSteering = preload("steering.gd")
const SkulkSpace = preload("space.gd")
const SkulkWays = preload("ways.gd")

const SAVED := [&"orders", &"corners", &"_walk", &"_turn", &"_heading", &"_digest"]
const _DT := 1.0 / SkulkClock.FRAMES_A_SECOND
const _RECHECK := 6  # Frames between looks at whether a followed body has left the path's end.
const _HELD := 30  # Frames without progress after which it plans again,
const _STUCK := 120  # and gives up.
const _HINDERED := 12  # Frames of giving way and getting no nearer, until it looks for a way round,
const _HOPELESS := 600  # and until it gives up.
const _PROGRESS := 6  # Strides.
const _ANGLE_EDGE := 1e-3  # Godot keeps a rotation in 32 bits.

## By channel: {owner, is_over, failure}.
var orders := {}
## Those of its path that are left.
var corners := PackedVector2Array()
var steering: SkulkSteering

var _agent: SkulkAgent
var _walk := {}
var _turn := {}
var _heading := Vector2.ZERO
var _digest := ""


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	steering = SkulkSteering.new(agent)


## Gives a channel to a node, by its address. The task that had it fails.
func take(channel: String, owner: String) -> void:
	if channel in orders and orders[channel].owner != owner:
		_agent.mind.wake()
	orders[channel] = {"owner": owner, "is_over": false, "failure": ""}
	_digest = _agent.mind.plan.digest
	_stop(channel)


## Cancels a node's orders, or its order on one channel.
func withdraw(owner: String, only := "") -> void:
	for channel: String in orders.keys():
		if orders[channel].owner == owner and only in ["", channel]:
			orders.erase(channel)
			_stop(channel)


## The tasks that gave its orders have outlasted a live edit.
func follow_edit() -> void:
	_digest = _agent.mind.plan.digest if _agent.mind else ""


## After a restore. A tree that has been edited starts afresh, without ending its tasks.
func drop_stale_orders() -> void:
	if not _agent.mind or _agent.mind.plan.digest != _digest:
		for order: Dictionary in orders.values():
			withdraw(order.owner)


## `options` may have `partial`, `line` ("shoot" or another), and `bounds` as `SkulkWays` has them.
func go_to(target: Variant, within: float, pace: float, options := {}) -> void:
	if _agent.place_of(target) == Vector2.INF:
		_finish("move", "there is no entity %s" % target)
		return
	_walk = {"target": target, "within": least_gap(target, within), "pace": pace, "stalled": 0}
	_walk.merge(options)
	_walk.merge({"partial": false, "planned_for": Vector2.INF, "was_at": Vector2.INF})
	if _is_met(_agent.at):
		_arrive()
	elif not stride(pace):
		var reason := "its speed is 0" if _agent.space.can_walk() else "it is no CharacterBody"
		if not _agent.space.can_walk() and _agent.is_inside_tree():
			_complain(reason)
		_finish("move", reason)


## Takes this step on each frame, with no path.
func steer(step: Vector2) -> void:
	_heading = step


## The target is a point, an actor or an angle.
func turn_to(target: Variant, within := 0.0, hold := false) -> void:
	_turn = {"target": target, "within": -1.0 if hold else within + _ANGLE_EDGE}
	if target is String and target not in _agent.world.agents:
		_finish("face", "there is no entity %s" % target)
	elif absf(_angle_to_turn()) <= _turn.within:
		_finish("face")
	elif not hold and _agent.kind.fields.turn_rate == 0:
		_finish("face", "its turn rate is 0")


## Metres a frame.
func stride(pace: float) -> float:
	return _agent.kind.fields.speed * pace * _DT if _agent.space.can_walk() else 0.0


## Two bodies come no nearer than touching.
func least_gap(target: Variant, within: float) -> float:
	var other: SkulkAgent = _agent.world.agents.get(target) if target is String else null
	if other and other.kind:
		return maxf(within, _agent.radius + other.radius + SkulkSpace.TOUCHING)
	return within


func lose_goal(gone: String) -> void:
	if _walk and _walk.target is String and _walk.target == gone:
		_finish("move", gone + " has gone")
	if _turn and _turn.target is String and _turn.target == gone:
		_finish("face", gone + " has gone")


func move() -> void:
	var step := _next_step() if _walk else _heading
	if _agent.mind and _agent.space.can_walk():
		if _walk:
			step = steering.take(step)
		else:
			_agent.space.walk(step)
		_agent.at = _agent.space.place()
	if _turn:
		if absf(_face(_angle_to_turn())) <= _turn.within:
			_finish("face")
	elif step:
		_face(SkulkAgent.turn_between(_agent.facing, rad_to_deg(step.angle())))
	elif not _walk and _agent.senses.sight and _agent.senses.sight.settings.sweep:
		_face(SkulkAgent.turn_between(_agent.facing, _agent.senses.sight.swivel_angle()))
	if _walk:
		_review_walk()
	if _walk:
		steering.announce(_agent.at.direction_to(corners[0]) * stride(_walk.pace), _walk.target)
	else:
		steering.announce(Vector2.ZERO, null)


func _next_step() -> Vector2:
	var at := _agent.at
	var goal := _agent.place_of(_walk.target)
	var failure := _plan(goal) if _is_stale(goal) else ""
	if failure:
		_finish("move", failure)
		return Vector2.ZERO
	var length := stride(_walk.pace)
	while corners.size() > 1 and steering.is_done_with(corners[0], corners[1], length):
		corners.remove_at(0)
	steering.mind_bystanders(corners[0], _walk.get("hindered", 0) >= _HINDERED)
	return (corners[0] - at).limit_length(length)


func _is_stale(goal: Vector2) -> bool:
	if _walk.planned_for == Vector2.INF:
		return true
	if goal == _walk.planned_for or (_agent.world.frame + _agent.row) % _RECHECK:
		return false
	var drift := maxf(0.25, 0.15 * _agent.at.distance_to(goal))
	return _is_at_end(SkulkSpace.TOUCHING) or goal.distance_to(_walk.planned_for) > drift


# Returns why it cannot, or "".
func _plan(goal: Vector2) -> String:
	corners = SkulkCorners.widened(_agent, _agent.space.find_path(_agent.at, goal))
	if not corners:
		_complain("no navigation region has a floor for it")
		return "there is no navigation mesh"
	_walk.planned_for = goal
	_walk.ends_there = _walk.partial or _agent.space.is_beside(corners[-1], goal)
	if not (_walk.ends_there or _is_met(corners[-1])):
		return "there is no path to the goal"
	return SkulkWays.breach_of(_walk.bounds, corners, 0.5) if "bounds" in _walk else ""


func _review_walk() -> void:
	var goal := _agent.place_of(_walk.target)
	var has_ended: bool = _walk.ends_there and goal == _walk.planned_for
	if _is_met(_agent.at) or (has_ended and _is_at_end(SkulkSpace.TOUCHING)):
		_arrive()
	elif has_ended and steering.is_walled and _is_by_end():
		_arrive()
	elif _walk.target is not String and steering.is_kept_off(goal):
		_arrive()
	elif _count_hindrance(goal) >= _HOPELESS:
		_finish("move", "others are in its way")
	elif _agent.at.distance_to(_walk.was_at) >= _PROGRESS * stride(_walk.pace):
		_walk.was_at = _agent.at
		_walk.stalled = 0
	else:
		_walk.stalled += 1
		if _walk.stalled % _STUCK == 0 and not steering.is_in_jam():
			_finish("move", "it is stuck")
		elif _walk.stalled % _HELD == 0:
			_walk.planned_for = Vector2.INF
			steering.try_other_side()


# The frames for which it has given way since it was last nearer to this goal, along its path.
func _count_hindrance(goal: Vector2) -> int:
	if not steering.is_crowded():
		_walk.hindered = 0
		return 0
	var left := _agent.at.distance_to(corners[0]) + SkulkWays.length_along(corners)
	if (
		not _walk.get("hindered")
		or goal != _walk.hindered_from
		or left < _walk.least_left - _PROGRESS * stride(_walk.pace)
	):
		_walk.merge({"hindered": 0, "hindered_from": goal, "least_left": left}, true)
	_walk.hindered += 1
	return _walk.hindered


func _is_at_end(within: float) -> bool:
	return corners.size() == 1 and _agent.at.distance_to(corners[0]) <= within


# A mesh may let a path end nearer to a wall than a body can come.
func _is_by_end() -> bool:
	return corners.size() == 1 and _agent.space.is_beside(_agent.at, corners[0])


func _is_met(at: Vector2) -> bool:
	var goal := _agent.place_of(_walk.target)
	if at.distance_to(goal) > _walk.within + 1e-6:
		return false
	var world := _agent.world
	var mask := world.shot_mask if _walk.get("line") == "shoot" else world.sight_mask
	var other: SkulkAgent = world.agents[_walk.target] if _walk.target is String else null
	return at == goal or _agent.space.is_clear(at, goal, mask, other)


# Turns through as much of an angle as it can in a frame, and returns what is left.
func _face(angle: float) -> float:
	var most: float = _agent.kind.fields.turn_rate * _DT
	var turned := clampf(angle, -most, most)
	if absf(turned) > _ANGLE_EDGE / 2:
		_agent.facing = fposmod(_agent.facing + turned, 360)
		_agent.space.turn(_agent.facing)
	return angle - turned


func _angle_to_turn() -> float:
	if _turn.target is float or _turn.target is int:
		return SkulkAgent.turn_between(_agent.facing, _turn.target)
	return _agent.turn_towards(_agent.place_of(_turn.target))


func _complain(reason: String) -> void:
	var place := _agent.mind.plan.parts[orders.move.owner].where()
	_agent.mind.complain(place, "%s cannot walk: %s" % [_agent.id, reason])


func _arrive() -> void:
	steering.settled_for = _agent.place_of(_walk.target)
	_agent.progress.note_arrival(_agent.place_of(_walk.target))
	_finish("move")


func _finish(channel: String, failure := "") -> void:
	_stop(channel)
	orders[channel].is_over = true
	orders[channel].failure = failure
	# In its own pass, the task that gave the order is about to look.
	if not _agent.world.schedule.is_thinking() or _agent.mind.frame != _agent.world.frame:
		_agent.mind.wake()


func _stop(channel: String) -> void:
	if channel == "move":
		_walk = {}
		_heading = Vector2.ZERO
		corners = PackedVector2Array()
		steering.start_afresh()
	else:
		_turn = {}
