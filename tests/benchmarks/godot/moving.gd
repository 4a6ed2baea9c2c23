extends SceneTree
## Times the frames of `practice` guards who patrol, and chase scouts, among pillars.

const SkulkAgent = preload("res://addons/skulk/bodies/agent.gd")
const SkulkWorld = preload("res://addons/skulk/bodies/world.gd")

const CELL := 8.0  # Metres. Each has a pillar, and a guard who walks round it.
const WARM_UP := 120
const FRAMES := 600

var _marks: Array[int] = [0, 0, 0]
var _spent := {"sensing": 0, "deciding": 0, "moving": 0, "servers": 0}


func _initialize() -> void:
	var count := OS.get_cmdline_user_args()[0].to_int()
	var is_3d := OS.get_cmdline_user_args()[1] == "3D"
	var across := ceili(sqrt(count))
	var scene: Node = Node3D.new() if is_3d else Node2D.new()
	var world := SkulkWorld.new()
	scene.add_child(world)
	var region: Node = NavigationRegion3D.new() if is_3d else NavigationRegion2D.new()
	scene.add_child(region)
	for index in count:
		var middle := Vector2(index % across + 0.5, floorf(float(index) / across) + 0.5) * CELL
		region.add_child(_box(is_3d, middle, Vector3(2, 4, 2)))
		scene.add_child(_patrol(is_3d, middle, "Round%d" % index))
		scene.add_child(_agent(is_3d, middle + Vector2(-2, -2), "guard", "../../Round%d" % index))
		if index % 20 == 0:
			scene.add_child(_agent(is_3d, middle + Vector2(3.5, 0), "scout", ""))
	scene.ready.connect(_bake.bind(region, across * CELL))
	root.add_child(scene)
	world.frame_started.connect(func(_frame: int) -> void: _marks[1] = Time.get_ticks_usec())
	_time(world)


# The world's own handler of a frame's end is called from here, to be timed.
func _time(world: SkulkWorld) -> void:
	var move: Callable = world.frame_ended.get_connections()[0].callable
	world.frame_ended.disconnect(move)
	physics_frame.connect(func() -> void: _marks[0] = Time.get_ticks_usec())
	process_frame.connect(_time_servers)
	world.frame_ended.connect(
		func(frame: int) -> void:
			var decided := Time.get_ticks_usec()
			move.call(frame)
			if frame >= WARM_UP:
				_spent.sensing += _marks[1] - _marks[0]
				_spent.deciding += decided - _marks[1]
				_marks[2] = Time.get_ticks_usec()
				_spent.moving += _marks[2] - decided
			if frame == WARM_UP + FRAMES - 1:
				_report(world)
	)


# Godot steps its physics and its avoidance between the world's frame and this.
func _time_servers() -> void:
	if _marks[2]:
		_spent.servers += Time.get_ticks_usec() - _marks[2]
		_marks[2] = 0


func _report(world: SkulkWorld) -> void:
	var states := {}
	for mind: SkulkWorld.SkulkMind in world.minds.values():
		states[mind.keys.state.value] = states.get(mind.keys.state.value, 0) + 1
	for name: String in _spent:
		_spent[name] /= 1000.0 * FRAMES
	print(JSON.stringify({"ms": _spent, "states": states}))
	quit()


func _bake(region: Node, side: float) -> void:
	if region is NavigationRegion3D:
		var ground := _box(true, Vector2.ONE * side / 2, Vector3(side, 1, side))
		ground.position.y = -0.5
		region.add_child(ground)
		region.navigation_mesh = NavigationMesh.new()
		region.bake_navigation_mesh(false)
		return
	var far := side * 32
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.agent_radius = 13
	region.navigation_polygon.add_outline(
		[Vector2.ZERO, Vector2(far, 0), Vector2(far, far), Vector2(0, far)]
	)
	region.bake_navigation_polygon(false)


static func _box(is_3d: bool, at: Vector2, size: Vector3) -> Node:
	var shape: Resource = BoxShape3D.new() if is_3d else RectangleShape2D.new()
	shape.size = size if is_3d else Vector2(size.x, size.z) * 32
	return _shaped(StaticBody3D.new() if is_3d else StaticBody2D.new(), shape, at)


static func _agent(is_3d: bool, at: Vector2, archetype: String, patrol: String) -> Node:
	var shape: Resource = CapsuleShape3D.new() if is_3d else CircleShape2D.new()
	shape.radius = 0.35 if is_3d else 0.35 * 32
	var body := _shaped(CharacterBody3D.new() if is_3d else CharacterBody2D.new(), shape, at)
	var agent := SkulkAgent.new()
	agent.archetype = archetype
	agent.patrol = patrol
	body.add_child(agent)
	return body


static func _shaped(body: Node, shape: Resource, at: Vector2) -> Node:
	var holder: Node = CollisionShape3D.new() if body is Node3D else CollisionShape2D.new()
	holder.shape = shape
	body.add_child(holder)
	body.position = Vector3(at.x, 1.01, at.y) if body is Node3D else at * 32
	return body


static func _patrol(is_3d: bool, middle: Vector2, name: String) -> Node:
	var path: Node = Path3D.new() if is_3d else Path2D.new()
	path.name = name
	path.curve = Curve3D.new() if is_3d else Curve2D.new()
	for corner: Vector2 in [Vector2(2, -2), Vector2(2, 2), Vector2(-2, 2), Vector2(-2, -2)]:
		var at := middle + corner
		path.curve.add_point(Vector3(at.x, 0, at.y) if is_3d else at * 32)
	return path
