extends RefCounted
## One body's part in Godot's avoidance. The 3D server does it for a 2D scene too, in metres.
##
## Godot answers after each tick of physics, so a step is asked about a frame before it is taken.
## It is told each body's place and velocity anew on every frame, so only its answer is saved.

const SkulkClock = preload("../engine/clock.gd")
const SkulkAgent = preload("agent.gd")

const SAVED := [&"detour"]
const _THREADED := "navigation/avoidance/thread_model/avoidance_use_multiple_threads"
const _RATE := SkulkClock.FRAMES_A_SECOND
const _HORIZON := 0.6  # Seconds.
const _ROOM := 0.03  # Metres that it keeps round its body.
const _NEIGHBOURS := 8
const _LAYERS := 32
const _STOREY := 1.5  # Metres. Bodies further apart than this in height do not meet.

## The step to take in place of the one that it wanted, or Vector2.INF if no one is in the way.
var detour := Vector2.INF

var _agent: SkulkAgent
var _rid := NavigationServer3D.agent_create()
var _wanted := Vector2.ZERO
var _is_on := false


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	NavigationServer3D.agent_set_map(_rid, agent.world.avoidance_map)
	NavigationServer3D.agent_set_height(_rid, _STOREY)
	NavigationServer3D.agent_set_time_horizon_agents(_rid, _HORIZON)
	NavigationServer3D.agent_set_max_neighbors(_rid, _NEIGHBOURS)
	NavigationServer3D.agent_set_avoidance_callback(_rid, _take_answer)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		NavigationServer3D.free_rid(_rid)


## A map of a world's own, so that the game's NavigationAgents are not disturbed.
static func new_map() -> RID:
	# A map reads this when it is made. On several threads, its answers vary from run to run.
	var threaded: bool = ProjectSettings.get_setting(_THREADED)
	ProjectSettings.set_setting(_THREADED, false)
	var map := NavigationServer3D.map_create()
	ProjectSettings.set_setting(_THREADED, threaded)
	NavigationServer3D.map_set_active(map, true)
	return map


## Tells Godot where it is, and the step that it would take next. It does not avoid its `quarry`.
func report(wanted: Vector2, quarry: SkulkAgent) -> void:
	_switch(true)
	_wanted = wanted
	var moving := _agent.space.velocity()
	var speed := wanted.length() * _RATE
	NavigationServer3D.agent_set_position(
		_rid, Vector3(_agent.at.x, _agent.space.height(), _agent.at.y)
	)
	NavigationServer3D.agent_set_radius(_rid, _agent.radius + _ROOM)
	NavigationServer3D.agent_set_avoidance_layers(_rid, _layer_of(_agent))
	NavigationServer3D.agent_set_velocity_forced(_rid, Vector3(moving.x, 0, moving.y))
	NavigationServer3D.agent_set_velocity(_rid, Vector3(wanted.x, 0, wanted.y) * _RATE)
	NavigationServer3D.agent_set_neighbor_distance(
		_rid, 2 + 2 * speed * _HORIZON if wanted else 0.0
	)
	if wanted:
		NavigationServer3D.agent_set_max_speed(_rid, speed * 1.001)
		var mask := (1 << _LAYERS) - 1
		NavigationServer3D.agent_set_avoidance_mask(
			_rid, mask ^ _layer_of(quarry) if quarry else mask
		)


## Until the next `report`, no one avoids it.
func withdraw() -> void:
	_switch(false)
	detour = Vector2.INF


func _switch(is_on: bool) -> void:
	if is_on != _is_on:
		_is_on = is_on
		NavigationServer3D.agent_set_avoidance_enabled(_rid, is_on)


func _take_answer(safe: Vector3) -> void:
	var step := Vector2(safe.x, safe.z) / _RATE
	detour = step if _wanted and not step.is_equal_approx(_wanted) else Vector2.INF


# Bodies take turns at the layers, so that a mask can leave one out, and few others with it.
static func _layer_of(agent: SkulkAgent) -> int:
	return 1 << agent.row % _LAYERS
