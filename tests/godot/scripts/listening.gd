extends SceneTree
## A game that listens, and does what the lines of its input say. It answers each with one line.
##
## It runs no frame by itself.

const Runner = preload("addons/skulk/runner.gd")
const Link = preload("addons/skulk/debug/link.gd")
const Sink = preload("addons/skulk/engine/sink.gd")


class Counter:
	extends Sink
	var count := 0

	func record(_at: int, _who: String, _kind: StringName, _what: String, _more: Variant) -> void:
		count += 1


var _runner: Runner
var _listener: Node
var _reader := Thread.new()
var _saved: PackedByteArray
var _counter: Counter


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 1000
	_reader.start(OS.read_string_from_stdin.bind(1 << 16))


func _process(_delta: float) -> bool:
	if _reader.is_alive():
		return false
	var line: String = _reader.wait_to_finish()
	if not line:
		return true
	var answer: Variant
	for order: Array in JSON.parse_string(line):
		answer = callv(order[0], order.slice(1))
	print(JSON.stringify(answer))
	_reader.start(OS.read_string_from_stdin.bind(1 << 16))
	return false


func _finalize() -> void:
	if _runner:
		_runner.free()


func fresh(folder: String, random_seed: int) -> void:
	_finalize()
	_runner = Runner.new()
	_runner.random_seed = random_seed
	_runner.library.folder = folder
	_runner.register("Bark", load("res://bark.gd"))
	_runner.register("IsPeckish", load("res://is_peckish.gd"))
	root.add_child(_runner)
	_runner.set_physics_process(false)


func listen(...arguments: Array) -> Variant:
	_listener = _runner.callv("listen", arguments)
	return _listener.port if _listener else _runner.fault


func add(id: String, tree: String, team := "") -> void:
	_runner.add(id, tree, team, [])


func spawn(id: String, archetype: String, is_flat: bool) -> void:
	var body: Node = Node2D.new() if is_flat else Node3D.new()
	_runner.add_child(body)
	_runner.spawn(id, archetype, body)


func place(id: String, x: float, y: float, degrees: float) -> void:
	var body: Node = _runner.minds[id].body
	body.position = Vector2(x, y) if body is Node2D else Vector3(x, 0, y)
	body.rotation_degrees = degrees if body is Node2D else Vector3(0, degrees, 0)


func remove(id: String) -> void:
	_runner.remove(_runner.minds[id])


func write(id: String, label: String, value: Variant) -> void:
	_runner.minds[id].keys[label].value = value


func read(id: String, label: String) -> Variant:
	return _runner.minds[id].keys[label].value


func step(count: int) -> int:
	for _frame in count:
		_runner.step()
	return _runner.frame


func limit_backlog(bytes: int) -> void:
	Link.most_backlog = bytes


func save() -> void:
	_saved = _runner.save()


func restore() -> void:
	_runner.restore(_saved)


func count_events() -> void:
	_counter = Counter.new()
	_runner.sink = _counter


func status() -> Dictionary:
	return {
		"attached": _listener.is_attached,
		"has_own_sink": _runner.sink == _counter,
		"counted": _counter.count if _counter else 0,
	}
