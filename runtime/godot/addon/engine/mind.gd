class_name SkulkMind
extends RefCounted
## One agent's running instance of a tree, with its own nodes, keys and random stream.
##
## Each pass works out anew when the agent must next wake, and which keys it is watching.

## The machine and the state are given by their addresses.
signal state_entered(machine: String, state: String)
signal state_exited(machine: String, state: String)

const SkulkClock = preload("clock.gd")
const SkulkDice = preload("dice.gd")
const SkulkPart = preload("part.gd")
const SkulkNode = preload("node.gd")
const SkulkTask = preload("task.gd")
const SkulkDecorated = preload("decorated.gd")
const SkulkRunner = preload("../runner.gd")
const SkulkKey = preload("../keys/key.gd")
const SkulkPlan = preload("../plan/plan.gd")
const SkulkPartPlan = preload("../plan/part_plan.gd")

var id: String
var team: String
## Its name, if the agent was spawned from one.
var archetype := ""
## Whatever the game's nodes act on.
var body: Variant
var runner: SkulkRunner
var plan: SkulkPlan
var dice: SkulkDice
var keys: Dictionary[String, SkulkKey] = {}
## By address.
var parts: Dictionary[String, SkulkPart] = {}
## Of its latest pass.
var frame := 0
## While it is true the agent has no pass. Game time goes on, so its timers may run out meanwhile.
var paused := false:
	set(value):
		if paused and not value:
			wake()
		paused = value

# The rest are for the engine and its nodes.
var index: int
var traced := false
var due := SkulkClock.NEVER
## The frame that the schedule has it listed for, whether or not it is woken sooner.
var alarm := SkulkClock.NEVER
var next_wake := SkulkClock.NEVER
## Keys are bits. A change to one of these wakes it.
var watching := 0
## The keys that have changed since this pass began.
var changed := 0
## Those since the pass before began. Conditions on no dirty key need no new test.
var dirty := 0
## Counts whatever makes a pass more than a string of refusals.
var effects := 0
## Whether the latest `try_again` ended having changed nothing.
var was_idle := false
## The latest firing that it has used up, for each trigger.
var consumed := {}
## The part whose code is running, for errors to name.
var acting: SkulkPart
## The set of tasks above which every step `only_waits`.
var lone_tasks: Dictionary[SkulkNode, bool] = {}
## The one of those that the latest pass resumed, if it runs on. `next_wake` then lacks its timer.
var lone_task: SkulkTask
## The result of its `update`, while a pass is on its way down to end it.
var lone_result: int = SkulkPart.INVALID

var _step: SkulkNode
var _root: SkulkNode
var _wrappers: Array[SkulkNode] = []


## Asks for a pass as soon as the order of agents allows. A sleeping task gets an `update`.
func wake() -> void:
	if runner:
		runner.schedule.wake(self)


## During a pass: asks for another no later than that frame, or the next if that has come.
func wake_at(later: int) -> void:
	if later < next_wake:
		next_wake = later


## Tells the runner's sink, if it has one.
func note(kind: StringName, subject: String, detail: Variant = null) -> void:
	if traced:
		runner.sink.record(frame, id, kind, subject, detail)


func explain(kind: StringName, subject: String, detail: Variant = null) -> void:
	if traced:
		runner.sink.explain(id, kind, subject, detail)


## Reports an error once, however many agents meet it on however many frames.
func complain(place: String, reason: String) -> void:
	var message := "Skulk: %s: %s" % [place, reason]
	if message not in runner.complaints:
		runner.complaints[message] = true
		push_error(message)


## Whether a trigger's firing is waiting for this agent.
func is_pending(trigger: SkulkKey) -> bool:
	trigger.was_read = true
	return frame < trigger.expiry and consumed.get(trigger.subject, 0) != trigger.firings


func consume(trigger: SkulkKey) -> void:
	if is_pending(trigger):
		consumed[trigger.subject] = trigger.firings
		effects += 1
		note(&"consume", trigger.subject)
		key_changed(trigger.readers.get(self, 0))


func key_changed(bit: int) -> void:
	changed |= bit
	dirty |= bit
	if watching & bit:
		runner.schedule.wake(self)


## Makes one pass, and returns the frame of its earliest timer.
func think(now: int) -> int:
	frame = now
	var task := lone_task
	var above := next_wake
	next_wake = SkulkClock.NEVER
	if task and now < above and not changed & watching:
		# The steps above it have nothing to do, so they are visited only if it ends.
		if traced:
			explain(&"act", task.plan.address)
		changed = 0
		task.wake_frame = 0
		acting = task
		var result := task.update()
		acting = null
		if result == SkulkPart.RUNNING:
			next_wake = mini(next_wake, above)
			return mini(next_wake, task.wake_frame)
		lone_result = task.checked(result)
		dirty = 0  # Until the task is reached: they would have been passed before its writes.
	else:
		dirty = changed
		changed = 0
	watching = 0
	lone_task = null
	if _root.status == SkulkPart.RUNNING:
		if _step.resume() != SkulkPart.RUNNING:
			return 0
		return mini(next_wake, lone_task.wake_frame) if lone_task else next_wake
	return next_wake if try_again(_step) == SkulkPart.RUNNING or was_idle else 0


## Enters a branch that is entered anew each frame: the root, a loop's body or a background. If it
## ends having changed nothing, the agent waits for one of its conditions to change.
func try_again(step: SkulkNode) -> int:
	var before := effects
	var result := step.enter()
	was_idle = result != SkulkPart.RUNNING and effects == before
	if was_idle:
		step.watch_conditions()
	return result


## Aborts whatever is running.
func stop(now: int) -> void:
	if _root.status == SkulkPart.RUNNING:
		frame = now
		_step.abort()


## Makes its nodes anew, apart from those that a live edit has `kept`, by address.
func build(kept := {}) -> void:
	var old_plans := {}
	for address: String in kept:
		old_plans[address] = kept[address].plan
		parts.erase(address)
	free_parts()
	_step = _build_step(plan.root, kept)
	_root = _step.node
	for address in parts:
		if address in kept:
			parts[address].follow_edit(old_plans[address])
		else:
			parts[address].setup()
	_find_lone_tasks(_step)


## The node inside its decorators and services.
func step_of(node: SkulkNode) -> SkulkNode:
	return node.parent.steps[node.parent.plan.children.find(node.plan)] if node.parent else _step


func free_parts() -> void:
	for part: SkulkPart in parts.values() + _wrappers:
		part.free()
	parts.clear()
	_wrappers.clear()
	lone_tasks.clear()
	lone_task = null


func _find_lone_tasks(step: SkulkNode) -> void:
	if step.only_waits() and step.node.only_waits():
		if step.node is SkulkTask:
			lone_tasks[step.node] = true
		for child in step.node.steps:
			_find_lone_tasks(child)


func _build_step(part_plan: SkulkPartPlan, kept: Dictionary) -> SkulkNode:
	var node: SkulkNode = _build_part(part_plan, kept)
	for attachment in part_plan.attachments:
		node.attachments.append(_build_part(attachment, kept))
	for child in part_plan.children:
		node.steps.append(_build_step(child, kept))
		node.steps[-1].node.parent = node
	if not node.attachments:
		return node
	_wrappers.append(SkulkDecorated.new(node))
	return _wrappers[-1]


func _build_part(part_plan: SkulkPartPlan, kept: Dictionary) -> SkulkPart:
	var part: SkulkPart = kept.get(part_plan.address)
	if part:
		part.unlink()
	else:
		part = runner.registry.script_of(part_plan).new()
	part.mind = self
	part.plan = part_plan
	for parameter: String in part_plan.values:
		part.assign(parameter, part_plan.values[parameter])
	for parameter: String in part_plan.keys:
		part.set(parameter, keys[part_plan.keys[parameter]])
	parts[part_plan.address] = part
	return part
