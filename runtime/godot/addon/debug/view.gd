extends RefCounted
## The bodies and shapes that the studio draws from above, in Skulk's metres.

const SkulkMind = preload("../engine/mind.gd")

const _RADIUS := 0.4

## Of a body that is a Node2D.
var pixels_per_metre := 32.0

# The latest that was sent, by id.
var _poses: Dictionary[String, Vector3] = {}


## Makes the next call of `poses_of` give every pose or, with an id, that agent's.
func forget(id := "") -> void:
	if id:
		_poses.erase(id)
	else:
		_poses.clear()


## Those that have changed, by id.
func poses_of(minds: Array) -> Dictionary:
	var changed := {}
	for mind: SkulkMind in minds:
		var pose := _pose_of(mind.body)
		if pose == _poses.get(mind.id, Vector3.INF):
			continue
		if pose == Vector3.INF:
			changed[mind.id] = {"placed": 0}
		else:
			changed[mind.id] = {"x": pose.x, "y": pose.y, "facing": pose.z}
			if _poses.get(mind.id, Vector3.INF) == Vector3.INF:
				changed[mind.id].merge(
					{"placed": 1, "radius": _fields_of(mind).get("radius", _RADIUS)}
				)
		_poses[mind.id] = pose
	return changed


## The cone of each that has a body, and an archetype with sight.
func shapes_of(minds: Array) -> Array:
	var groups := []
	for mind: SkulkMind in minds:
		var sight: Variant = _fields_of(mind).get("sight")
		if sight is Dictionary and sight.get("half_angle") is float and sight.get("range") is float:
			var cone := {"type": "cone", "angle": 2 * sight.half_angle, "range": sight.range}
			groups.append([mind.id, "sight", [cone]])
	return groups


# Its x, y and facing in degrees; or INF if it has no place.
func _pose_of(body: Variant) -> Vector3:
	var pose := Vector3.INF
	if not is_instance_valid(body) or body is not Node or not body.is_inside_tree():
		return pose
	if "facing" in body and "space" in body:  # A SkulkAgent.
		pose = Vector3(body.at.x, body.at.y, body.facing)
	elif body is Node2D:
		var at: Vector2 = body.global_position / pixels_per_metre
		pose = Vector3(at.x, at.y, body.global_rotation_degrees)
	elif body is Node3D:
		var ahead: Vector3 = -body.global_basis.z
		var at: Vector3 = body.global_position
		pose = Vector3(at.x, at.z, rad_to_deg(atan2(ahead.z, ahead.x)))
	return pose if pose.is_finite() else Vector3.INF


static func _fields_of(mind: SkulkMind) -> Dictionary:
	return mind.runner.library.archetype(mind.archetype).fields if mind.archetype else {}
