extends "../../engine/service.gd"
## Keeps the agent facing what a key holds. It gives way to a task that turns the agent.

const SkulkAgent = preload("../agent.gd")

var on: SkulkKey


func run() -> void:
	if not (mind.body is SkulkAgent and mind.body.world):
		return
	var agent: SkulkAgent = mind.body
	if on.stored == null:
		agent.mover.withdraw(plan.address)
	elif "face" not in agent.mover.orders or agent.mover.orders.face.owner == plan.address:
		agent.mover.take("face", plan.address)
		agent.mover.turn_to(on.stored, 0.0, true)


func on_exit() -> void:
	if mind.body is SkulkAgent:
		mind.body.mover.withdraw(plan.address)
