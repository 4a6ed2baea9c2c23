extends "space.gd"
## A 3D scene, whose ground is x and z. A body faces along its -z axis.
##
## A point has no height, so it is taken to be level with the agent.

var _node: Node3D
var _character: CharacterBody3D


func _init(owner: SkulkAgent) -> void:
	agent = owner
	_node = owner.get_parent()
	_character = _node as CharacterBody3D


func place() -> Vector2:
	return _flat(_node.global_position)


func height() -> float:
	return _node.global_position.y


func facing() -> float:
	return fposmod(-_node.global_rotation_degrees.y - 90, 360)


func velocity() -> Vector2:
	return _flat(_character.velocity) if _character else Vector2.ZERO


func can_walk() -> bool:
	return _character != null


func turn(to: float) -> void:
	_node.global_rotation_degrees.y = -to - 90


func walk(step: Vector2) -> bool:
	var rate := agent.world.SkulkClock.FRAMES_A_SECOND
	var falls: bool = not (agent.kind.fields.hovers or _character.is_on_floor())
	if not step and not falls:
		_character.velocity = Vector3.ZERO
		return false
	var start := place()
	var rise := _character.velocity.y + _character.get_gravity().y / rate if falls else 0.0
	_character.velocity = (
		Vector3(step.x, rise / rate, step.y) / _node.get_physics_process_delta_time()
	)
	_character.move_and_slide()
	var moved := (place() - start) * rate
	_character.velocity = Vector3(moved.x, 0.0 if _character.is_on_floor() else rise, moved.y)
	for index in _character.get_slide_collision_count():
		var collision := _character.get_slide_collision(index)
		for contact in collision.get_collision_count():
			if collision.get_collider(contact) is CharacterBody3D:
				return true
	return false


func is_clear(start: Vector2, end: Vector2, mask: int, other: SkulkAgent) -> bool:
	var ray := agent.world.ray_3d
	ray.from = Vector3(start.x, _eye_level(agent), start.y)
	ray.to = Vector3(end.x, _eye_level(other if other and other.is_inside_tree() else agent), end.y)
	ray.collision_mask = mask
	return _node.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func find_path(start: Vector2, goal: Vector2) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for corner in NavigationServer3D.map_get_path(
		_map(), _level(start), _on_floor(goal), true, agent.navigation_layers
	):
		corners.append(_flat(corner))
	return corners


func nearest_floor(point: Vector2) -> Vector2:
	return _flat(_on_floor(point)) if regions() else point


func has_floor() -> bool:
	return (
		NavigationServer3D.map_get_iteration_id(_map()) > 0
		and NavigationServer3D.map_get_closest_point_owner(_map(), _node.global_position).is_valid()
	)


func regions() -> Array[RID]:
	return NavigationServer3D.map_get_regions(_map())


func bounds_of(region: RID) -> Rect2:
	var box := NavigationServer3D.region_get_bounds(region)
	return Rect2(_flat(box.position), _flat(box.size))


func point_of(path: Node, index: int) -> Vector2:
	return _flat(path.to_global(path.curve.get_point_position(index)))


# The floor straight above or below, as on a slope; or else the nearest.
func _on_floor(point: Vector2) -> Vector3:
	var level := _level(point)
	var nearest := NavigationServer3D.map_get_closest_point(_map(), level)
	if _flat(nearest).distance_to(point) <= TOUCHING:
		return nearest
	var reach := Vector3.UP * agent.at.distance_to(point)
	var upright := NavigationServer3D.map_get_closest_point_to_segment(
		_map(), level + reach, level - reach
	)
	return upright if _flat(upright).distance_to(point) <= TOUCHING else nearest


func _level(point: Vector2) -> Vector3:
	return Vector3(point.x, _node.global_position.y, point.y)


func _map() -> RID:
	return _node.get_world_3d().navigation_map


static func _eye_level(of: SkulkAgent) -> float:
	return of.get_parent().global_position.y + of.eye_height


static func _flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)
