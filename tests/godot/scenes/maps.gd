extends SceneTree
## Builds the rows that it is given in each way that games build walls. It saves each as a level,
## and prints the outlines that the studio would get.

const SkulkAgent = preload("res://addons/skulk/bodies/agent.gd")
const SkulkWalls = preload("res://addons/skulk/debug/walls.gd")

const PIXELS := 32.0
const FLAT := ["tiles", "polygons", "segments"]
const SOLID := ["grid_of_boxes", "grid_of_meshes", "mesh", "csg", "heights"]

var _rows := OS.get_cmdline_user_args()
var _walls: Array[Vector2] = []
var _floors: Array[Vector2] = []


func _initialize() -> void:
	for y in _rows.size():
		for x in _rows[y].length():
			(_walls if _rows[y][x] == "#" else _floors).append(Vector2(x, y))
	for way: String in FLAT + SOLID:
		var scene := Node.new()
		root.add_child(scene)
		current_scene = scene
		scene.add_child(call("_" + way))
		scene.add_child(_floor(way in FLAT))
		var agent := _add_agent(scene, way in FLAT)
		await agent.joined
		await agent.world.frame_started
		agent.world.save_level("res://%s.json" % way)
		var outlines := SkulkWalls.new(agent).outlines().map(_as_list)
		print(JSON.stringify([way, outlines]))
		scene.queue_free()
		await scene.tree_exited
		await physics_frame
	quit()


static func _as_list(outline: PackedVector2Array) -> Array:
	return Array(outline).map(func(at: Vector2) -> Array: return [at.x, at.y])


func _add_agent(scene: Node, is_flat: bool) -> SkulkAgent:
	var body: Node = CharacterBody2D.new() if is_flat else Node3D.new()
	body.position = Vector2(1.5, 1.5) * PIXELS if is_flat else Vector3(1.5, 0, 1.5)
	var agent := SkulkAgent.new()
	agent.archetype = "guard"
	agent.id = "guard"
	body.add_child(agent)
	scene.add_child(body)
	return agent


func _floor(is_flat: bool) -> Node:
	var mesh: Resource = NavigationPolygon.new() if is_flat else NavigationMesh.new()
	var vertices := []
	for at in _floors:
		mesh.add_polygon(range(vertices.size(), vertices.size() + 4))
		for corner in _square(at, Vector2.ONE):
			vertices.append(corner * PIXELS if is_flat else Vector3(corner.x, 0, corner.y))
	mesh.set_vertices(vertices)
	var region: Node = NavigationRegion2D.new() if is_flat else NavigationRegion3D.new()
	region.set("navigation_polygon" if is_flat else "navigation_mesh", mesh)
	return region


static func _square(at: Vector2, size: Vector2) -> PackedVector2Array:
	return [at, at + Vector2(size.x, 0), at + size, at + Vector2(0, size.y)]


# The map is scaled, and has a second kind of tile that is on another layer.
func _tiles() -> Node:
	var tiles := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	for layer in 2:
		tiles.add_physics_layer()
		tiles.set_physics_layer_collision_layer(layer, 1 << layer)
	var whole := _square(Vector2(-8, -8), Vector2(16, 16))
	for kind in 3:
		atlas.create_tile(Vector2i(kind, 0))
		var tile := atlas.get_tile_data(Vector2i(kind, 0), 0)
		tile.add_collision_polygon(int(kind == 1))
		tile.set_collision_polygon_points(int(kind == 1), 0, whole.slice(0, 3 if kind == 2 else 4))
	var map := TileMapLayer.new()
	map.tile_set = tiles
	map.scale = Vector2(2, 2)
	for at in _walls:
		map.set_cell(at, 0, Vector2i.ZERO)
	map.set_cell(Vector2i(2, 1), 0, Vector2i(1, 0))
	var turned := TileSetAtlasSource.TRANSFORM_TRANSPOSE | TileSetAtlasSource.TRANSFORM_FLIP_V
	map.set_cell(Vector2i(-2, 0), 0, Vector2i(2, 0), turned)
	return map


func _polygons(mode := CollisionPolygon2D.BUILD_SOLIDS) -> Node:
	var body := StaticBody2D.new()
	for at in _walls:
		var polygon := CollisionPolygon2D.new()
		polygon.build_mode = mode
		polygon.polygon = _square(at * PIXELS, Vector2.ONE * PIXELS)
		body.add_child(polygon)
	return body


func _segments() -> Node:
	return _polygons(CollisionPolygon2D.BUILD_SEGMENTS)


func _grid_of_boxes(shape: Shape3D = BoxShape3D.new()) -> Node:
	var map := GridMap.new()
	map.cell_size = Vector3.ONE
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_mesh(0, BoxMesh.new())
	map.mesh_library.set_item_shapes(0, [shape, Transform3D.IDENTITY])
	for at in _walls:
		map.set_cell_item(Vector3i(int(at.x), 0, int(at.y)), 0, 10)
	map.set_cell_item(Vector3i(2, -1, 1), 0)  # A piece of floor.
	return map


func _grid_of_meshes() -> Node:
	return _grid_of_boxes(BoxMesh.new().create_trimesh_shape())


func _mesh() -> Node:
	var shape := ConcavePolygonShape3D.new()
	var faces := PackedVector3Array()
	for at in _walls:
		var place := Transform3D(Basis.IDENTITY, Vector3(at.x + 0.5, 0.5, at.y + 0.5))
		faces.append_array(place * BoxMesh.new().get_faces())
	shape.set_faces(faces)
	return _body_with(shape, Transform3D.IDENTITY)


func _csg() -> Node:
	var all := CSGCombiner3D.new()
	all.use_collision = true
	for at in _walls:
		all.add_child(CSGBox3D.new())
		all.get_child(-1).position = Vector3(at.x + 0.5, 0.5, at.y + 0.5)
	return all


# It has a point at each tile's middle, and its slopes pass the eyes at the tiles' edges.
func _heights() -> Node:
	var shape := HeightMapShape3D.new()
	shape.map_width = _rows[0].length() + 2
	shape.map_depth = _rows.size() + 2
	var heights := shape.map_data
	for at in _walls:
		heights[int(at.y + 1) * shape.map_width + int(at.x + 1)] = 1.2
	shape.map_data = heights
	var middle := Vector3(_rows[0].length(), 0, _rows.size()) / 2
	return _body_with(shape, Transform3D(Basis.IDENTITY, middle))


static func _body_with(shape: Shape3D, place: Transform3D) -> Node:
	var body := StaticBody3D.new()
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.transform = place
	body.add_child(holder)
	return body
