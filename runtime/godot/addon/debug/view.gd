extends RefCounted
## The bodies and shapes that the studio draws from above, in Skulk's metres.

const SkulkRunner = preload("../runner.gd")

const _RADIUS := 0.4

## Of a body that is a Node2D.
var pixels_per_metre := 32.0

var _runner: SkulkRunner
# The latest that was sent, by id.
var _poses: Dictionary[String, Vector3] = {}


func _init(runner: SkulkRunner) -> void:
	_runner = runner


## The fields of each body that has no tree, by id.
func others() -> Dictionary:
	return {}


func has_senses() -> bool:
	return false


## The set of agents whose senses are not being run.
func disabled() -> Dictionary:
	return {}


## What an agent has in place of its archetype's fields.
func overrides_of(_id: String) -> Dictionary:
	return {}


## What its senses know that the studio cannot work out from later events.
func senses_of(_id: String) -> Dictionary:
	return {}


## The groups of shapes that belong to no body.
func scenery() -> Array:
	return []


## The group of shapes for each path that has changed since the latest call.
func routes() -> Array:
	return []


## The agents whose cones have changed their shape or colour since the latest call.
func reshaped() -> Array:
	return []


## Makes the next call of `poses_of` give every pose or, with an id, that body's.
func forget(id := "") -> void:
	if id:
		_poses.erase(id)
	else:
		_poses.clear()


## Those that have changed, by id.
func poses_of(ids: Array) -> Dictionary:
	var changed := {}
	for id: String in ids:
		var pose := _pose_of(id)
		var before: Vector3 = _poses.get(id, Vector3.INF)
		if pose == before or not (pose.is_finite() or before.is_finite()):
			continue
		_poses[id] = pose
		if not pose.is_finite():
			changed[id] = {"placed": 0}
			continue
		changed[id] = {"x": pose.x, "y": pose.y, "facing": pose.z}
		if not before.is_finite():
			changed[id].merge({"placed": 1, "radius": _radius_of(id)})
	return changed


## The cones of each agent that has an archetype.
func shapes_of(ids: Array) -> Array:
	var groups := []
	for id: String in ids:
		var kind := _kind_of(id)
		if kind:
			groups.append([id, "cones", _cones_of(id).map(_cone.bind(_colour_of(id)))])
	return groups


# Its x, y and facing in degrees; or INF if it has no place.
func _pose_of(id: String) -> Vector3:
	var body: Variant = _runner.minds[id].body
	if not is_instance_valid(body) or body is not Node or not body.is_inside_tree():
		return Vector3.INF
	if body is Node2D:
		var at: Vector2 = body.global_position / pixels_per_metre
		return Vector3(at.x, at.y, body.global_rotation_degrees)
	if body is Node3D:
		var ahead: Vector3 = -body.global_basis.z
		var at: Vector3 = body.global_position
		return Vector3(at.x, at.z, rad_to_deg(atan2(ahead.z, ahead.x)))
	return Vector3.INF


func _radius_of(id: String) -> float:
	var kind := _kind_of(id)
	return kind.fields.radius if kind else _RADIUS


func _cones_of(id: String) -> Array:
	return _kind_of(id).derived.get("cones", [])


# Of its cones. With "", the studio chooses.
func _colour_of(_id: String) -> String:
	return ""


func _kind_of(id: String) -> RefCounted:
	var name: String = _runner.minds[id].archetype if id in _runner.minds else ""
	return _runner.library.archetype(name) if name else null


static func _cone(cone: Dictionary, colour: String) -> Dictionary:
	var shape := {"angle": 2 * cone.half_angle, "range": cone.range, "turn": cone.turn}
	return shape.merged({"type": "cone", "colour": colour})
