extends Node
## Steers its parent by the arrow keys. Space whistles, and Tab goes to the other demo.

const SkulkAgent = preload("res://addons/skulk/bodies/agent.gd")

@export_file("*.tscn") var other_demo: String

@onready var _agent: SkulkAgent = $"../SkulkAgent"


func _physics_process(_delta: float) -> void:
	if not _agent.world:
		return
	var body := get_parent()
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var velocity: Vector2 = way * _agent.kind.fields.speed
	if body is CharacterBody2D:
		body.velocity = velocity * _agent.world.pixels_per_metre
	else:
		body.velocity = Vector3(velocity.x, 0, velocity.y)
	body.move_and_slide()
	if way:
		_agent.space.turn(rad_to_deg(way.angle()))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_select"):
		_agent.make_noise(10, "whistle")
	elif event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file(other_demo)
