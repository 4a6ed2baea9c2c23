extends Node
## Runs a demo, asks it to listen on a port too, and prints what came of both ways of asking.

const SkulkRunner = preload("res://addons/skulk/runner.gd")
const SkulkWorld = preload("res://addons/skulk/bodies/world.gd")


func _ready() -> void:
	add_child(load("res://yard_2d.tscn").instantiate())
	await get_tree().process_frame
	var world := SkulkWorld.of(self)
	while world.frame < 5:
		await world.frame_ended
	var arguments := OS.get_cmdline_user_args()
	var other := SkulkRunner.new()
	other.listen(_port_in(arguments[1]))
	var taken := Array(arguments).map(_is_taken)
	print(
		JSON.stringify({"debug": OS.is_debug_build(), "minds": world.minds.size(), "taken": taken})
	)
	other.free()
	get_tree().quit()


static func _port_in(argument: String) -> int:
	return argument.get_slice("=", 1).to_int()


static func _is_taken(argument: String) -> bool:
	return TCPServer.new().listen(_port_in(argument), "127.0.0.1") != OK
