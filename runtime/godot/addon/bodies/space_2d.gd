extends "space.gd"
## A 2D scene, seen from above. A body faces along its x axis.

var _node: Node2D
var _character: CharacterBody2D
var _scale: float


func _init(owner: SkulkAgent) -> void:
	agent = owner
	_node = owner.get_parent()
	_character = _node as CharacterBody2D
	_scale = owner.world.pixels_per_metre
	if _character and owner.mind:
		_character.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		_character.wall_min_slide_angle = 0


func place() -> Vector2:
	return _node.global_position / _scale


func facing() -> float:
	return fposmod(_node.global_rotation_degrees, 360)


func velocity() -> Vector2:
	return _character.velocity / _scale if _character else Vector2.ZERO


func can_walk() -> bool:
	return _character != null


func turn(to: float) -> void:
	_node.global_rotation_degrees = to


func walk(step: Vector2) -> bool:
	if not step:
		_character.velocity = Vector2.ZERO
		return false
	var start := _node.global_position
	_character.velocity = step * _scale / _node.get_physics_process_delta_time()
	_character.move_and_slide()
	_character.velocity = (_node.global_position - start) * agent.world.SkulkClock.FRAMES_A_SECOND
	for index in _character.get_slide_collision_count():
		if _character.get_slide_collision(index).get_collider() is CharacterBody2D:
			return true
	return false


func is_clear(start: Vector2, end: Vector2, mask: int, _other: SkulkAgent) -> bool:
	var ray := agent.world.ray_2d
	ray.from = start * _scale
	ray.to = end * _scale
	ray.collision_mask = mask
	return _node.get_world_2d().direct_space_state.intersect_ray(ray).is_empty()


func find_path(start: Vector2, goal: Vector2) -> PackedVector2Array:
	var pixels := NavigationServer2D.map_get_path(
		_map(), start * _scale, goal * _scale, true, agent.navigation_layers
	)
	return Transform2D.IDENTITY.scaled(Vector2.ONE / _scale) * pixels


func nearest_floor(point: Vector2) -> Vector2:
	if not regions():
		return point
	return NavigationServer2D.map_get_closest_point(_map(), point * _scale) / _scale


func has_floor() -> bool:
	return (
		NavigationServer2D.map_get_iteration_id(_map()) > 0
		and NavigationServer2D.map_get_closest_point_owner(_map(), _node.global_position).is_valid()
	)


func regions() -> Array[RID]:
	return NavigationServer2D.map_get_regions(_map())


func bounds_of(region: RID) -> Rect2:
	var pixels := NavigationServer2D.region_get_bounds(region)
	return Rect2(pixels.position / _scale, pixels.size / _scale)


func point_of(path: Node, index: int) -> Vector2:
	return path.to_global(path.curve.get_point_position(index)) / _scale


func _map() -> RID:
	return _node.get_world_2d().navigation_map
