extends SceneTree
## Runs the tree `wolf` with the scripts in ai/, and reads the sample of sources.json.

const SkulkRunner = preload("res://addons/skulk/runner.gd")
const SkulkSources = preload("res://addons/skulk/debug/sources.gd")


func _initialize() -> void:
	var runner := SkulkRunner.new()
	runner.register_folder("res://ai")
	var wolf := runner.add("wolf", "wolf", "pack", [])
	runner.step()
	var seen := {"fed": wolf.body.duplicate()}
	wolf.keys.food.value = 0
	for _frame in 20:
		runner.step()
	var sources := SkulkSources.new("res://sample")
	seen.merge({"hungry": wolf.body, "howls": wolf.keys.howls.value})
	seen.sources = [sources.fault, sources.exported]
	print(JSON.stringify(seen))
	runner.free()
	quit()
