class_name SkulkBodyTask
extends "../engine/task.gd"
## The base of tasks that command an agent's body. Its orders are cancelled when it ends.

const SkulkAgent = preload("agent.gd")
const SkulkSpace = preload("space.gd")
const SkulkWays = preload("ways.gd")

var agent: SkulkAgent:
	get:
		return mind.body
## Whether it has taken a channel.
var commanding := false


func enter() -> int:
	if mind.body is SkulkAgent and agent.is_inside_tree():
		return super()
	if mind.body is not SkulkAgent and mind.runner.is_inside_tree():  # A trace has no scene.
		mind.complain(plan.where(), "it needs a SkulkAgent to act on")
	mind.note(&"start", plan.address)
	return reject("it needs a world to act on")


func resume() -> int:
	if agent.is_inside_tree() or mind.lone_result != INVALID:
		return super()
	return _end(fail("its agent has left the scene"))


func terminate(_result: int) -> void:
	withdraw()


## Claims "move" or "face". Call it before telling `agent.mover` what to do on that channel.
func take(channel: String) -> void:
	commanding = true
	agent.mover.take(channel, plan.address)


func withdraw() -> void:
	if commanding:
		commanding = false
		agent.mover.withdraw(plan.address)


func displaced(channel: String) -> bool:
	return commanding and agent.mover.orders.get(channel, {}).get("owner") != plan.address


## Sleeps until its order on the channel has ended, and then gives the result of that.
func result_of(channel: String) -> int:
	if displaced(channel):
		return fail("another command took over the body's %s channel" % channel)
	var order: Dictionary = agent.mover.orders[channel]
	if not order.is_over:
		return sleep()
	return fail(order.failure) if order.failure else SUCCESS
