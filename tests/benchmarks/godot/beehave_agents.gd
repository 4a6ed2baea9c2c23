extends Node
## The same agents in Beehave. Their keys are a dictionary, which is cheaper than its blackboard.

var now := 0

var _trees: Array[BeehaveTree] = []
var _keys: Array[Dictionary] = []


class Guard:
	extends ConditionLeaf

	var keys: Dictionary
	var key: String

	func tick(_actor: Node, _blackboard: Blackboard) -> int:
		return SUCCESS if keys[key] else FAILURE


class Timed:
	extends ActionLeaf

	var address: String
	var frames: int
	var until := -1

	func tick(actor: Node, _blackboard: Blackboard) -> int:
		if until < 0:
			until = actor.now + frames
		if actor.now < until:
			return RUNNING
		until = -1
		return SUCCESS

	func interrupt(_actor: Node, _blackboard: Blackboard) -> void:
		until = -1


func build(workload: Dictionary, parent: Node) -> void:
	for _agent in int(workload.agents):
		var selector := SelectorReactiveComposite.new()
		_keys.append({})
		for index: int in workload.branches.size():
			var branch := _sequence(index, workload.branches[index])
			var is_guarded: bool = index < workload.guards.size()
			selector.add_child(_guarded(branch, workload.guards[index]) if is_guarded else branch)
		_trees.append(BeehaveTree.new())
		_trees[-1].add_child(selector)
		add_child(_trees[-1])
	parent.add_child(self)


func run_frame(flipped: Array) -> void:
	for flip: Array in flipped:
		_keys[flip[0]][flip[1]] = not _keys[flip[0]][flip[1]]
	for tree in _trees:
		tree.tick()
	now += 1


func doing() -> Array:
	return _trees.map(_running_task)


func _running_task(node: Node) -> String:
	if node is Timed:
		return node.address if node.until >= 0 else ""
	return "".join(node.get_children().map(_running_task))


func _sequence(index: int, durations: Array) -> Node:
	var sequence := SequenceComposite.new()
	for step in durations.size():
		var task := Timed.new()
		task.address = "root.%d.%d" % [index, step]
		task.frames = roundi(durations[step] * 60)
		sequence.add_child(task)
	return sequence


func _guarded(branch: Node, key: String) -> Node:
	var guard := Guard.new()
	guard.keys = _keys[-1]
	guard.key = key
	guard.keys[key] = false
	var sequence := SequenceReactiveComposite.new()
	sequence.add_child(guard)
	sequence.add_child(branch)
	return sequence
