extends SceneTree
## Plays a scene to the cues in a JSON file, and prints a line of JSON for each sampled frame.
##
## The file has `scene`, `frames`, `every`, `cues` by frame, and any `bodies`, `walls` and `tiles`.
## If it `listens`, it prints its port and waits for the studio.

const SkulkAgent = preload("res://addons/skulk/bodies/agent.gd")
const SkulkWorld = preload("res://addons/skulk/bodies/world.gd")

var _play: Dictionary
var _world: SkulkWorld


func _initialize() -> void:
	_play = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	Engine.physics_ticks_per_second = int(_play.get("ticks", 60))
	var scene: Node = load(_play.scene).instantiate() if "scene" in _play else Node2D.new()
	for name: String in _play.get("without", []):
		scene.get_node(name).free()
	for wall: Array in _play.get("walls", []):
		_add_wall(scene, Rect2(wall[0], wall[1], wall[2], wall[3]))
	if "tiles" in _play:
		scene.add_child(_tile_map(_play.tiles))
	root.add_child(scene)
	await process_frame
	_world = SkulkWorld.of(scene)
	if _play.get("listens"):
		var listener := _world.listen(0)
		print(listener.port)
		while not listener.is_attached:
			listener.poll()
			OS.delay_msec(5)
	for body: Dictionary in _play.get("bodies", []):
		_add_body(scene, body)
	_world.frame_ended.connect(_after)


func _after(frame: int) -> void:
	if frame % int(_play.get("every", 1)) == 0:
		var agents := {}
		for agent: SkulkAgent in _world.agents.values():
			agents[agent.id] = {"at": [agent.at.x, agent.at.y], "facing": agent.facing}
			if _play.get("shows_tags"):
				agents[agent.id].tags = agent.tags
			for label: String in agent.mind.keys if agent.mind else {}:
				agents[agent.id][label] = agent.mind.keys[label].value
		print(JSON.stringify(agents, "", false, true))
	for cue: Array in _cues(frame + 1):
		callv("_" + cue[0], cue.slice(1))
	if frame + 1 >= _play.frames:
		_world.frame_ended.disconnect(_after)
		quit()


# Each is given once, though a restore may bring its frame round again.
func _cues(frame: int) -> Array:
	var all: Dictionary = _play.get("cues", {})
	var cues: Array = all.get(str(frame), [])
	all.erase(str(frame))
	return cues


func _put(id: String, x: float, y: float) -> void:
	_place(_world.agents[id].get_parent(), x, y)


func _run(id: String, x: float, y: float) -> void:
	_world.agents[id].get_parent().velocity = Vector2(x, y) * _world.pixels_per_metre


func _noise(x: float, y: float, loudness: float, kind: String, by: String) -> void:
	_world.noise(Vector2(x, y), loudness, kind, by)


func _hurt(id: String, amount: float, by: String) -> void:
	_world.agents[id].hurt(amount, by)


func _write(id: String, label: String, value: Variant) -> void:
	_world.agents[id].mind.keys[label].value = value


func _state(id: String, crouching: bool, visibility: float) -> void:
	_world.agents[id].crouching = crouching
	_world.agents[id].visibility = visibility


func _assign(id: String, property: String, value: Variant) -> void:
	_world.agents[id].set(property, value)


func _enable(id: String, is_on: bool) -> void:
	var mode := Node.PROCESS_MODE_INHERIT if is_on else Node.PROCESS_MODE_DISABLED
	_world.agents[id].get_parent().process_mode = mode


func _despawn(id: String) -> void:
	_world.agents[id].get_parent().free()


# As a game does that changes its scene when the player is seen.
func _remove_on(id: String, label: String, path: String) -> void:
	var node := _world.get_node(path)
	var remove := func(_value: Variant) -> void:
		node.get_parent().remove_child(node)
		node.queue_free()
	_world.agents[id].mind.keys[label].changed.connect(remove, CONNECT_ONE_SHOT)


func _save(file: String) -> void:
	FileAccess.open(file, FileAccess.WRITE).store_buffer(_world.save())


func _restore(file: String) -> void:
	_world.restore(FileAccess.get_file_as_bytes(file))


func _face(id: String, facing: float) -> void:
	_world.agents[id].space.turn(facing)


func _place(body: Node, x: float, y: float) -> void:
	body.position = (
		Vector2(x, y) * _world.pixels_per_metre if body is Node2D else Vector3(x, 0.81, y)
	)


func _add_wall(scene: Node, metres: Rect2) -> void:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = metres.size * 32
	var wall := StaticBody2D.new()
	wall.position = metres.get_center() * 32
	wall.add_child(shape)
	scene.add_child(wall)


# Its navigation is its own tiles', which reaches right up to the walls.
func _tile_map(rows: Array) -> TileMapLayer:
	var map := TileMapLayer.new()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	map.scale = Vector2(2, 2)
	map.tile_set = TileSet.new()
	map.tile_set.add_source(atlas, 0)
	map.tile_set.add_physics_layer()
	map.tile_set.add_navigation_layer()
	var ground := NavigationPolygon.new()
	ground.vertices = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	ground.add_polygon([0, 1, 2, 3])
	for kind in 2:
		atlas.create_tile(Vector2i(kind, 0))
	atlas.get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, ground)
	atlas.get_tile_data(Vector2i.RIGHT, 0).add_collision_polygon(0)
	atlas.get_tile_data(Vector2i.RIGHT, 0).set_collision_polygon_points(0, 0, ground.vertices)
	for y in rows.size():
		for x: int in rows[y].length():
			map.set_cell(Vector2i(x, y), 0, Vector2i(int(rows[y][x] == "#"), 0))
	return map


func _add_body(scene: Node, given: Dictionary) -> void:
	var body: Node = CharacterBody2D.new() if scene is Node2D else CharacterBody3D.new()
	var shape: Node = CollisionShape2D.new() if scene is Node2D else CollisionShape3D.new()
	if scene is Node2D:
		shape.shape = CircleShape2D.new()
		shape.shape.radius = 0.3 * _world.pixels_per_metre
		body.rotation_degrees = given.get("facing", 0.0)
	else:
		shape.shape = CapsuleShape3D.new()
		shape.shape.radius = 0.3
		shape.shape.height = 1.6
		body.rotation_degrees.y = -given.get("facing", 0.0) - 90
	var agent := SkulkAgent.new()
	agent.name = "Agent"
	agent.archetype = given.archetype
	agent.patrol = given.get("patrol", "")
	if "health" in given:
		agent.health = given.health
	body.name = given.id
	body.collision_layer = int(given.get("layer", 1))
	# Where the cues put bodies, physics must not part them.
	shape.disabled = "scene" not in _play and "tiles" not in _play
	body.add_child(shape)
	body.add_child(agent)
	_place(body, given.at[0], given.at[1])
	scene.add_child(body)
