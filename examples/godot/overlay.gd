extends Control
## Draws each guard's cone, path and state over either demo.

const SkulkAgent = preload("res://addons/skulk/bodies/agent.gd")
const SkulkWorld = preload("res://addons/skulk/bodies/world.gd")

const COLOURS := {"calm": Color("7fd18b"), "searching": Color("f0c04a"), "alert": Color("f0604a")}
const RAYS := 32

@onready var _world: SkulkWorld = $"../../SkulkWorld"


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for agent: SkulkAgent in _world.agents.values():
		if agent.mind:
			_draw_guard(agent)
	var help := "Arrows: move     Space: whistle     Tab: 2D or 3D"
	draw_string(get_theme_default_font(), Vector2(24, 20), help)


func _draw_guard(agent: SkulkAgent) -> void:
	var state: String = agent.mind.keys.state.value
	var colour: Color = COLOURS[state]
	var cone: Dictionary = agent.senses.sight.cones[0]
	var middle := _on_screen(agent.at)
	var edge := PackedVector2Array()
	for ray in RAYS + 1:
		var angle: float = agent.facing + cone.half_angle * (2.0 * ray / RAYS - 1)
		var reach: Vector2 = Vector2.from_angle(deg_to_rad(angle)) * cone.range
		edge.append(_on_screen(agent.space.short_of_walls(agent.at, reach)))
	for ray in RAYS:
		draw_primitive([middle, edge[ray], edge[ray + 1]], [Color(colour, 0.22)], [])
	var from := middle
	for corner in agent.mover.corners:
		draw_dashed_line(from, _on_screen(corner), Color(colour, 0.7), 2, 6)
		from = _on_screen(corner)
	var font := get_theme_default_font()
	var at := middle - Vector2(50, 40 if get_viewport().get_camera_3d() else 24)
	draw_string_outline(font, at, state, HORIZONTAL_ALIGNMENT_CENTER, 100, 16, 5, Color.BLACK)
	draw_string(font, at, state, HORIZONTAL_ALIGNMENT_CENTER, 100, 16, colour)


func _on_screen(point: Vector2) -> Vector2:
	var camera := get_viewport().get_camera_3d()
	if camera:
		return camera.unproject_position(Vector3(point.x, 0, point.y))
	return point * _world.pixels_per_metre
