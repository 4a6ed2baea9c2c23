extends RefCounted
## A selector's child, and how the selector watches it once it has moved past.

const SkulkNode = preload("node.gd")
const SkulkComposite = preload("composite.gd")
const SkulkCondition = preload("condition.gd")
const SkulkWatcher = preload("watcher.gd")

var step: SkulkNode
var watchers: Array[SkulkWatcher] = []
var mask := 0
var timed := false
## The common case, in which a refusal tells its one watcher all that it needs to know.
var is_simple := false


func _init(child: SkulkNode) -> void:
	step = child
	_watch(child.node, [])
	is_simple = watchers.size() == 1 and not timed and not watchers[0].notifying


func _watch(node: SkulkNode, above: Array[SkulkCondition]) -> void:
	var conditions: Array[SkulkCondition] = above.duplicate()
	conditions.append_array(node.conditions)
	var watcher: SkulkWatcher
	for condition in node.conditions:
		if condition.abort in ["lower_priority", "both"]:
			watcher = watcher if watcher else _add_watcher(node, conditions)
			if condition.notifies():
				watcher.notifying.append(condition)
	if node is SkulkComposite and node.is_see_through():
		for child in node.steps:
			_watch(child.node, conditions)


func _add_watcher(node: SkulkNode, conditions: Array[SkulkCondition]) -> SkulkWatcher:
	var watcher := SkulkWatcher.new()
	watcher.address = node.plan.address
	watcher.conditions = conditions
	watchers.append(watcher)
	for condition in conditions:
		mask |= condition.plan.mask
		timed = timed or condition.is_timed()
	return watcher
