extends RefCounted
## The finder of all that stands still and blocks sight in an agent's scene, as outlines in metres.

const SkulkAgent = preload("../bodies/agent.gd")
const SkulkOutlines = preload("outlines.gd")

var _mask: int
var _is_flat: bool
var _to_metres: Transform2D
# In 3D, the height of the agent's eyes.
var _level: float
var _viewport: Viewport


func _init(viewer: SkulkAgent) -> void:
	var parent := viewer.get_parent()
	_mask = viewer.world.sight_mask
	_is_flat = parent is Node2D
	_to_metres = Transform2D.IDENTITY.scaled(Vector2.ONE / viewer.world.pixels_per_metre)
	_level = 0.0 if _is_flat else parent.global_position.y + viewer.eye_height
	_viewport = viewer.get_viewport()


func outlines() -> Array:
	var found := []
	var waiting := _viewport.get_children()
	while waiting:
		var node: Node = waiting.pop_back()
		waiting.append_array(node.get_children(true))  # A TileMap's layers are internal.
		found.append_array(_of_flat(node) if _is_flat else _of_solid(node))
	return found


func _of_flat(node: Node) -> Array:
	if node is StaticBody2D and node.collision_layer & _mask:
		return _of_body(node)
	if node is TileMapLayer and node.tile_set and node.enabled and node.collision_enabled:
		return SkulkOutlines.joined(_of_tiles(node))
	return []


# A build of Godot may lack the modules that have the last two classes.
func _of_solid(node: Node) -> Array:
	if node is StaticBody3D and node.collision_layer & _mask:
		return _of_body(node)
	if node.is_class("GridMap") and node.mesh_library and node.collision_layer & _mask:
		return SkulkOutlines.joined(_of_grid(node))
	if node.is_class("CSGShape3D") and node.is_root_shape() and node.use_collision:
		var shape: Shape3D = node.bake_collision_shape() if node.collision_layer & _mask else null
		return SkulkOutlines.of_solid(shape, node.global_transform, _level) if shape else []
	return []


func _of_body(body: Node) -> Array:
	var found := []
	if body.get_children().any(func(child: Node) -> bool: return child is SkulkAgent):
		return found  # An agent's own body blocks no sight.
	for holder: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var place: Variant = body.global_transform * body.shape_owner_get_transform(holder)
		var polygon: Object = body.shape_owner_get_owner(holder)
		if polygon is CollisionPolygon2D and polygon.build_mode == polygon.BUILD_SOLIDS:
			found.append(_to_metres * place * polygon.polygon)  # Whole, and not its convex pieces.
			continue
		for index: int in body.shape_owner_get_shape_count(holder):
			var shape: Resource = body.shape_owner_get_shape(holder, index)
			if _is_flat:
				found.append_array(SkulkOutlines.of_flat(shape, _to_metres * place))
			else:
				found.append_array(SkulkOutlines.of_solid(shape, place, _level))
	return found.filter(func(outline: PackedVector2Array) -> bool: return outline.size() > 1)


func _of_tiles(map: TileMapLayer) -> Array:
	var found := []
	var to_metres := _to_metres * map.global_transform
	for layer in map.tile_set.get_physics_layers_count():
		if not map.tile_set.get_physics_layer_collision_layer(layer) & _mask:
			continue
		for cell in map.get_used_cells():
			var tile := map.get_cell_tile_data(cell)
			for index in tile.get_collision_polygons_count(layer) if tile else 0:
				var points := tile.get_collision_polygon_points(layer, index)
				if points.size() > 2:
					found.append(to_metres * _place_of(map, cell) * points)
	return found


static func _place_of(map: TileMapLayer, cell: Vector2i) -> Transform2D:
	var place := Transform2D.IDENTITY
	if map.is_cell_transposed(cell):
		place = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var across := -1 if map.is_cell_flipped_h(cell) else 1
	var down := -1 if map.is_cell_flipped_v(cell) else 1
	return place.scaled(Vector2(across, down)).translated(map.map_to_local(cell))


func _of_grid(map: Node3D) -> Array:
	var found := []
	# A mesh is cut once for each way up and each height at which the map has it.
	var cuts := {}
	for cell: Vector3i in map.get_used_cells():
		var item: int = map.get_cell_item(cell)
		var basis: Basis = map.get_cell_item_basis(cell).scaled(Vector3.ONE * map.cell_scale)
		var place := map.global_transform * Transform3D(basis, map.map_to_local(cell))
		var kind := [item, basis, place.origin.y]
		if kind not in cuts:
			var upright := Transform3D(place.basis, Vector3.UP * place.origin.y)
			cuts[kind] = _of_item(map.mesh_library, item, upright)
		for outline: PackedVector2Array in cuts[kind]:
			found.append(Transform2D(0, Vector2(place.origin.x, place.origin.z)) * outline)
	return found


func _of_item(library: MeshLibrary, item: int, place: Transform3D) -> Array:
	var found := []
	var shapes := library.get_item_shapes(item) if item in library.get_item_list() else []
	for at in range(0, shapes.size(), 2):  # Each is followed by its transform.
		found.append_array(SkulkOutlines.of_solid(shapes[at], place * shapes[at + 1], _level))
	return found
