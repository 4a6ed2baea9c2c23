extends RefCounted
## A state of a machine, with its transitions in the order that they are tested.

const SkulkClock = preload("clock.gd")
const SkulkNode = preload("node.gd")
const SkulkTransition = preload("../nodes/decorators/transition.gd")

var step: SkulkNode
var always: Array[SkulkTransition] = []
var on_ending: Array[SkulkTransition] = []
## In frames.
var least: int
## Whether one of `always` asks the world, the clock or the game.
var asks := false


func _init(child: SkulkNode, machine: SkulkNode, least_time: float) -> void:
	step = child
	least = SkulkClock.frames(least_time)
	var own := _transitions_on(child.node, "Transition")
	var general := _transitions_on(machine, "FromAnyState")
	for part in child.node.attachments:
		if part.plan.type == "LeastTime" and not part.plan.own:
			least = SkulkClock.frames(part.get(&"seconds"))
		elif part.plan.type == "FinalState" and not part.plan.own:
			general = []
	for transition: SkulkTransition in general + own:
		if transition.on == "always":
			always.append(transition)
			asks = asks or (transition.condition and transition.condition.asks)
	for transition: SkulkTransition in own + general:
		if transition.on != "always":
			on_ending.append(transition)


# Without any that leads to a disabled state.
static func _transitions_on(node: SkulkNode, type: String) -> Array:
	var found := []
	for part in node.attachments:
		if part is SkulkTransition and part.plan.type == type and part.to in node.mind.parts:
			part.source = node if type == "FromAnyState" else node.parent
			part.destination = node.mind.parts[part.to].parent
			found.append(part)
	return found
