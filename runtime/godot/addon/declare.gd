extends SceneTree
## Tells a Skulk project of the node types whose scripts are in a folder of the game.

const SkulkDeclarations = preload("declaring/declarations.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var fault := "usage: declare.gd -- SKULK_PROJECT FOLDER_OF_SCRIPTS"
	if arguments.size() == 2:
		fault = SkulkDeclarations.write(arguments[0], arguments[1])
	for line in fault.split("\n", false):
		printerr("error: " + line)
	if not fault:
		print("Skulk: %s has the node types in %s" % Array(arguments))
	quit(2 if fault else 0)
