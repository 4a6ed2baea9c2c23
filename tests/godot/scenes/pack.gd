extends SceneTree
## Packs the files that it is given, after the pack's own path, as an export of the game would.


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var packer := PCKPacker.new()
	packer.pck_start(arguments[0])
	for file in arguments.slice(1):
		packer.add_file("res://" + file, "res://" + file)
	packer.flush()
	quit()
