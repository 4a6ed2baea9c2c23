extends SceneTree
## Runs the tree `wolf` with the scripts in ai/, declares them again, and reads stored sources.

const SkulkRunner = preload("res://addons/skulk/runner.gd")
const SkulkSources = preload("res://addons/skulk/debug/sources.gd")
const SkulkDeclarations = preload("res://addons/skulk/declaring/declarations.gd")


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
	seen.again = SkulkDeclarations.write("../design", "res://ai")
	seen.merged = SkulkDeclarations.write("../merged", "res://ai")
	print(JSON.stringify(seen))
	runner.free()
	quit()
