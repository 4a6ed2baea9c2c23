extends SceneTree
## Uses the add-on as a game does, and prints what each scene saw.

const SkulkRunner = preload("res://addons/skulk/runner.gd")
const SkulkMind = preload("res://addons/skulk/engine/mind.gd")

var _runner: SkulkRunner


func _initialize() -> void:
	var seen := {}
	for scene in OS.get_cmdline_user_args():
		_runner = SkulkRunner.new()
		seen[scene] = call(scene)
		_runner.free()
	print(JSON.stringify(seen))
	quit()


func own_task() -> Array:
	var heard := []
	_runner.register("Bark", preload("bark.gd"))
	var mind := _runner.add("rex", "dog", "dogs", heard)
	_steps(10)
	heard.append("woken")
	mind.wake()
	_steps(1)
	_runner.remove(mind)
	return heard + [mind.keys.barks.value]


func signals() -> Array:
	var heard := []
	var mind := _runner.add("ann", "watch")
	mind.state_entered.connect(func(_machine: String, to: String) -> void: heard.append("+" + to))
	mind.state_exited.connect(
		func(_machine: String, from: String) -> void: heard.append("-" + from)
	)
	mind.keys.alarm.changed.connect(heard.append)
	_steps(2)
	mind.keys.alarm.value = true
	mind.keys.alarm.value = true
	_steps(2)
	return heard


func sleeping() -> Array:
	var passes := []
	for id in 50:
		_runner.add(str(id), "watch", "red" if id < 20 else "blue")
	for frame in 5:
		if frame == 3:
			_runner.shared_keys["/team/red/alarm"].value = true
		_runner.step()
		passes.append(_runner.schedule.passes)
	return passes


func many_keys() -> Array:
	var mind := _runner.add("ann", "wide")
	var chosen := []
	_steps(1)
	for index: int in [69, 64, 63, 1, 0]:
		mind.keys["k%d" % index].value = true
		_steps(1)
		chosen.append(mind.keys.chosen.value)
	return chosen


func archetype() -> Array:
	var mind := _runner.spawn("ann", "captain")
	_steps(1)
	var speed: float = _runner.library.archetype("captain").fields.speed
	var board: Dictionary = _runner.library.blackboard("shared")
	return [mind.team, mind.keys.rank.value, mind.keys.role.value, speed, board.keys()]


func asking() -> Array:
	var places := {"ann": Vector2(1, 1), "thief": Vector2(4, 5)}
	_runner.functions.position_of = func(_mind: SkulkMind, id: String) -> Variant:
		return places.get(id)
	var mind := _runner.add("ann", "measure")
	var gaps := []
	for target: String in ["thief", "nobody"]:
		mind.keys.target.value = target
		_steps(1)
		gaps.append(mind.keys.gap.value)
	mind.keys.spot.vector = Vector2(2, 3)
	return gaps + [mind.keys.spot.value, mind.keys.gap.write("far")]


func removing_in_a_pass() -> Array:
	var first := _runner.add("ann", "hold")
	var second := _runner.add("bob", "hold")
	first.keys.busy.changed.connect(_remove_all.unbind(1))
	_steps(2)
	return [
		_runner.minds.size(),
		first.keys.entries.value,
		second.keys.entries.value,
		first.keys.busy.value
	]


func errors() -> Array:
	var faults := []
	for attempt: Array in [
		["dog", null],
		["dog", "tide"],
		["dog", "tally"],
		["measure", null],
		["cat", null],
		["newer", null]
	]:
		if attempt[1]:
			_runner.register("Bark", load("res://%s.gd" % attempt[1]))
		faults.append(_runner.fault if not _runner.add("rex", attempt[0]) else "")
	var empty := _runner.save()
	_runner.add("ann", "watch")
	for state: PackedByteArray in [empty, var_to_bytes("junk")]:
		faults.append(_runner.fault if not _runner.restore(state) else "")
	return faults


func mistakes() -> Array:
	_runner.register("Bark", preload("blunder.gd"))
	_runner.functions.position_of = func(_mind: SkulkMind, _id: String) -> Vector3:
		return Vector3.UP
	var dog := _runner.add("rex", "dog")
	var measurer := _runner.add("ann", "measure")
	measurer.keys.target.value = "rex"
	_steps(4)
	measurer.keys.gap.value = "far"
	return [dog.keys.barks.value, measurer.keys.gap.value]


func last_write() -> Array:
	var heard := []
	_runner.register("Bark", preload("count_out.gd"))
	var mind := _runner.add("rex", "limited")
	mind.keys.after.changed.connect(func(_value: int) -> void: heard.append(_runner.frame))
	_steps(4)
	return heard + [mind.keys.after.value]


func pausing() -> Array:
	var mind := _runner.add("ann", "watch")
	_steps(1)
	mind.paused = true
	mind.keys.alarm.value = true
	_steps(2)
	var machine: Variant = mind.parts[mind.plan.root.address]
	var states := [machine.current]
	var state := _runner.save()
	mind.paused = false
	_steps(1)
	states.append(machine.current)
	_runner.restore(state)
	_steps(1)
	return states + [machine.current]


func edited_since_the_save() -> Array:
	_runner.add("ann", "hold")
	_steps(3)
	var state := _runner.save()
	_remove_all()
	var mind := _runner.add("ann", "hold_edited")
	_runner.restore(state)
	_steps(1)
	var claims: Array = _runner.shared_keys["/team//claim@team@post"].value
	return [_runner.frame, mind.keys.entries.value, mind.keys.busy.value, claims]


func shared_key_with_no_agent() -> bool:
	_runner.add("ann", "watch").keys.alarm.value = true
	_remove_all()
	var state := _runner.save()
	_runner.free()
	_runner = SkulkRunner.new()
	_runner.restore(state)
	return _runner.add("bob", "watch").keys.alarm.value


func stored_samples() -> Array:
	_runner.library.folder = "res://samples"
	var mind := _runner.add("ann", "plan-1")
	var first := _runner.restore(FileAccess.get_file_as_bytes("res://samples/godot-state-1.bin"))
	var before := [
		first, _runner.frame, mind.keys.laps.value, mind.keys.spot.value, mind.keys.busy.value
	]
	_steps(100)
	return before + [mind.keys.laps.value]


func physics_rates() -> Array:
	var frames := []
	for rate: int in [30, 60, 144]:
		var start := _runner.frame
		for _tick in rate * 2:
			_runner.call("_physics_process", 1.0 / rate)
		frames.append(_runner.frame - start)
	return frames


func _steps(count: int) -> void:
	for _frame in count:
		_runner.step()


func _remove_all() -> void:
	for mind: SkulkMind in _runner.minds.values():
		_runner.remove(mind)
