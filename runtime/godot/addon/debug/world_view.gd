extends "view.gd"
## The view of a `SkulkWorld`: all its bodies, and the scene's static bodies that block sight.

const SkulkAgent = preload("../bodies/agent.gd")

const _CIRCLES_CORNERS := 16

# By id, for those that have numbers that follow keys.
var _cones := {}


func others() -> Dictionary:
	var found := {}
	for agent: SkulkAgent in _runner.agents.values():
		if not agent.mind:
			found[agent.id] = {"team": agent.team, "tags": Array(agent.tags)}
	return found


func has_senses() -> bool:
	return true


func disabled() -> Dictionary:
	var found := {}
	for id: String in _runner.minds:
		if id not in _runner.agents or not _runner._is_enabled(_runner.agents[id]):
			found[id] = true
	return found


func overrides_of(id: String) -> Dictionary:
	return {"tags": Array(_runner.agents[id].tags)} if id in _runner.agents else {}


func senses_of(id: String) -> Dictionary:
	var sight: RefCounted = _runner.agents[id].senses.sight if id in _runner.agents else null
	if not sight:
		return {}
	var in_sight := {}
	for other: String in sight._in_sight:
		in_sight[other] = in_sight.size() + 1
	return {"seen": sight.seen, "in_sight": in_sight}


func scenery() -> Array:
	if not _runner.agents:
		return []
	var first: SkulkAgent = _runner.agents.values()[0]
	var type := "StaticBody2D" if first.get_parent() is Node2D else "StaticBody3D"
	var walls := []
	for body in first.get_viewport().find_children("", type, true, false):
		if body.collision_layer & _runner.sight_mask:
			walls.append_array(_walls_of(body, first))
	return [["", "walls", walls]]


func reshaped() -> Array:
	var before := _cones
	_cones = {}
	for agent: SkulkAgent in _runner.agents.values():
		if agent.mind and agent.senses.sight and "bindings" in agent.kind.derived:
			_cones[agent.id] = agent.senses.sight.cones
	return _cones.keys().filter(func(id: String) -> bool: return _cones[id] != before.get(id))


func _cones_of(id: String) -> Array:
	var agent: SkulkAgent = _runner.agents.get(id)
	var is_current := agent and agent.kind == _kind_of(id) and agent.senses.sight
	return agent.senses.sight.cones if is_current else super(id)


func _pose_of(id: String) -> Vector3:
	var agent: SkulkAgent = _runner.agents.get(id)
	if not agent:
		pixels_per_metre = _runner.pixels_per_metre
		return super(id)
	var at := agent.space.place()
	return Vector3(at.x, at.y, agent.space.facing())


func _radius_of(id: String) -> float:
	return _runner.agents[id].radius if id in _runner.agents else super(id)


func _walls_of(body: Node, viewer: SkulkAgent) -> Array:
	var walls := []
	for holder: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var place: Variant = body.global_transform * body.shape_owner_get_transform(holder)
		for index: int in body.shape_owner_get_shape_count(holder):
			var shape: Resource = body.shape_owner_get_shape(holder, index)
			var outline := _flat(shape, place) if shape is Shape2D else _solid(shape, place, viewer)
			if outline:
				var points := Array(outline).map(func(at: Vector2) -> Array: return [at.x, at.y])
				walls.append({"type": "wall", "points": points})
	return walls


func _flat(shape: Shape2D, place: Transform2D) -> PackedVector2Array:
	var points := PackedVector2Array()
	if shape is ConvexPolygonShape2D:
		points = shape.points
	elif shape is SegmentShape2D:
		points = [shape.a, shape.b]
	elif shape is RectangleShape2D:
		var half: Vector2 = shape.size / 2
		points = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	elif shape is CircleShape2D:
		for corner in _CIRCLES_CORNERS:
			points.append(Vector2.from_angle(TAU * corner / _CIRCLES_CORNERS) * shape.radius)
	return place.scaled(Vector2.ONE / _runner.pixels_per_metre) * points


# The outline from above of a convex shape that reaches across the level of the viewer's eyes.
static func _solid(shape: Shape3D, place: Transform3D, viewer: SkulkAgent) -> PackedVector2Array:
	var points := PackedVector2Array()
	if shape is ConcavePolygonShape3D or shape is HeightMapShape3D or shape is WorldBoundaryShape3D:
		return points
	var mesh := shape.get_debug_mesh()
	var eye: float = viewer.get_parent().global_position.y + viewer.eye_height
	var box := place * mesh.get_aabb()
	if eye < box.position.y or eye > box.end.y:
		return points
	for corner: Vector3 in place * mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]:
		points.append(Vector2(corner.x, corner.z))
	return Geometry2D.convex_hull(points).slice(1)
