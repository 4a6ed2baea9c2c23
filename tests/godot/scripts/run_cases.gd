extends SceneTree
## Runs the cases in cases.jsonl, and writes what happened in each to results.json.

const SkulkRunner = preload("res://addons/skulk/runner.gd")
const SkulkPlan = preload("res://addons/skulk/plan/plan.gd")
const SkulkTreeChange = preload("res://addons/skulk/engine/editing.gd")
const SkulkPlanData = preload("res://addons/skulk/plan/data.gd")
const SkulkAlone = preload("res://addons/skulk/tracing/alone.gd")


class Log:
	extends "res://addons/skulk/engine/sink.gd"

	var composites := {}
	var lines := []

	func leave_out_composites(plan: SkulkPlan) -> void:
		for address in plan.parts:
			if plan.parts[address].kind == "composite":
				composites[address] = true

	func record(
		frame: int, agent: String, kind: StringName, subject: String, detail: Variant
	) -> void:
		match kind:
			&"write", &"fire":
				lines.append("%d %s %s %s" % [frame, kind, subject, exact(detail)])
			&"start", &"success", &"failure", &"abort", &"tick", &"transition":
				if subject not in composites:
					lines.append("%d %s %s %s" % [frame, agent, kind, subject])

	func exact(value: Variant) -> String:
		if value is float:
			return PackedFloat64Array([value + 0.0]).to_byte_array().hex_encode()
		if value is Array:
			return "[%s]" % ",".join(value.map(exact))
		return JSON.stringify(value)


func _initialize() -> void:
	var results := []
	for line in FileAccess.get_file_as_string("res://cases.jsonl").split("\n"):
		var case: Dictionary = JSON.parse_string(line)
		var plan := SkulkPlan.new(case.plan)
		if "edits" in case:
			results.append(_run_edited(case, plan))
		else:
			results.append(_trace(case, plan) if "set" in case else _run_twice(case, plan))
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


# Straight through; and with each frame in a new runner, from the state before it.
func _trace(case: Dictionary, plan: SkulkPlan) -> Array:
	var alone := SkulkAlone.new(plan, case["set"], 0)
	var restored: PackedStringArray = []
	for _frame in int(case.frames):
		var other := SkulkAlone.new(plan, case["set"], 0)
		other.runner.restore(alone.runner.save())
		other.step()
		restored.append_array(other.trace.lines)
		alone.step()
	return [alone.trace.lines, restored]


# Straight through; and from a state that was saved on the way, in another runner.
func _run_twice(case: Dictionary, plan: SkulkPlan) -> Array:
	var first := _runner_for(case, plan, case.seed)
	var second := _runner_for(case, plan, -1)
	_run(first, case, case.saved_at)
	second.restore(first.save())
	_run(first, case, case.frames)
	if int(case.seed) % 5 < 3:  # Needless passes must change nothing.
		second.frame_started.connect(_wake_all.bind(second).unbind(1))
	_run(second, case, case.frames)
	var logs := [first.sink.lines, second.sink.lines]
	first.free()
	second.free()
	return logs


func _run_edited(case: Dictionary, plan: SkulkPlan) -> Array:
	var runner := _runner_for(case, plan, case.seed)
	var log: Log = runner.sink
	for edit: Array in case.edits:
		log.leave_out_composites(SkulkPlan.new(edit[1]))
	for edit: Array in case.edits:
		_run(runner, case, edit[0])
		var edited := SkulkPlan.new(edit[1])
		for mind: SkulkRunner.SkulkMind in runner.minds.values():
			SkulkTreeChange.new(mind, edited).apply()
	_run(runner, case, case.frames)
	runner.free()
	return log.lines


func _wake_all(runner: SkulkRunner) -> void:
	for id in runner.minds:
		runner.minds[id].wake()


func _runner_for(case: Dictionary, plan: SkulkPlan, random_seed: int) -> SkulkRunner:
	var runner := SkulkRunner.new()
	runner.random_seed = random_seed
	runner.register("Tide", preload("tide.gd"))
	runner.register("Tally", preload("tally.gd"))
	runner.functions.position_of = func(_mind: Variant, _who: String) -> Variant: return null
	runner.sink = Log.new()
	runner.sink.leave_out_composites(plan)
	for id: String in case.agents:
		runner.add_plan(id, plan, case.agents[id])
	return runner


func _run(runner: SkulkRunner, case: Dictionary, until: int) -> void:
	while runner.frame < until:
		for write: Array in case.writes.get(str(runner.frame), []):
			runner.minds[write[0]].keys[write[1]].value = SkulkPlanData.value_of(write[2])
		runner.step()
