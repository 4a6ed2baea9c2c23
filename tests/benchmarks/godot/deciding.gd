extends SceneTree
## Times each engine on the workload of godot_deciding.py. They take turns, to share any noise.

const SkulkRunner = preload("res://addons/skulk/runner.gd")
const BATCH := 100


class Ours:
	extends SkulkRunner

	var _agents := []
	var _every_frame: bool

	func _init(workload: Dictionary, every_frame: bool) -> void:
		super()
		_every_frame = every_frame
		library.folder = "res://"
		for index in int(workload.agents):
			_agents.append(add("agent %d" % index, "main"))

	func run_frame(flipped: Array) -> void:
		for flip: Array in flipped:
			var key: SkulkKey = _agents[flip[0]].keys[flip[1]]
			key.value = not key.value
		if _every_frame:
			for mind: SkulkMind in _agents:
				mind.wake()
		step()

	func doing() -> Array:
		return _agents.map(_running_task)

	func _running_task(mind: SkulkMind) -> String:
		for part: Variant in mind.parts.values():
			if part.plan.kind == "task" and part.status == part.RUNNING:
				return part.plan.address
		return ""


func _process(_delta: float) -> bool:
	var workload: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("workload.json"))
	var engines := {
		"Skulk": Ours.new(workload, false), "Skulk, all awake": Ours.new(workload, true)
	}
	if DirAccess.dir_exists_absolute("res://addons/beehave"):
		engines.Beehave = load("res://beehave_agents.gd").new()
		engines.Beehave.build(workload, root)
	var means := {}
	var timed: int = workload.flips.size() - workload.warm_up
	for first in range(0, workload.flips.size(), BATCH):
		for name: String in engines:
			var start := Time.get_ticks_usec()
			for flipped: Array in workload.flips.slice(first, first + BATCH):
				engines[name].run_frame(flipped)
			if first >= workload.warm_up:
				means[name] = (
					means.get(name, 0.0) + (Time.get_ticks_usec() - start) / 1000.0 / timed
				)
			if engines[name].doing() != engines.Skulk.doing():
				printerr(name + " is running other tasks")
				quit(1)
	print(JSON.stringify(means))
	for engine: Node in engines.values():
		engine.free()
	return false
