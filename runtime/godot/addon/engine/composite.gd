extends "node.gd"
## A node that steps its children itself, in `update`.

## The latest frame in which an abort from above was put off.
var awaited := -1


## Whether a selector above can watch the conditions beneath it.
func is_see_through() -> bool:
	return false


func enter() -> int:
	if mind.traced:
		mind.note(&"start", plan.address)
	if plan.bound:
		var reason := read_bound()
		if reason:
			return reject(reason)
	initialise()
	status = update()
	if status != RUNNING:
		_end()
	return status


func resume() -> int:
	var result := update()
	if result != RUNNING:
		status = result
		_end()
	return result


static func is_running(step: SkulkNode) -> bool:
	return step.node.status == RUNNING


func abort() -> void:
	abort_children()
	super()


func abort_children() -> void:
	for step in steps:
		if step.node.status == RUNNING:
			step.abort()


func put_off_beneath() -> bool:
	var committed := false
	if plan.may_commit:
		for step in steps:
			committed = step.node.put_off() or committed
	if committed:
		awaited = mind.frame
	return committed


func watch_conditions() -> void:
	mind.watching |= plan.entry_mask
	for index in deciding_count():
		steps[index].watch_conditions()


## On how many children, from the left, the result of its latest entry may have depended.
func deciding_count() -> int:
	return steps.size()


## After a live edit: the new indexes of those children of the `old` plan. One that has gone is -1.
func new_indexes(indexes: Array, old: SkulkPartPlan) -> Array:
	var addresses := plan.children.map(func(child: SkulkPartPlan) -> String: return child.address)
	return indexes.map(func(index: int) -> int: return addresses.find(old.children[index].address))


static func is_kept(index: int) -> bool:
	return index >= 0


func _end() -> void:
	if mind.traced:
		mind.note(&"success" if status == SUCCESS else &"failure", plan.address)
	terminate(status)
