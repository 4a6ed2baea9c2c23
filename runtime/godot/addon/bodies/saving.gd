extends RefCounted
## What a world saves besides its trees: each agent's senses, patrol and orders.

const SkulkSaving = preload("../engine/saving.gd")
const SkulkAgent = preload("agent.gd")
const SkulkWorld = preload("world.gd")

const FORMAT := 1
const _OF_AGENT := [&"row", &"home", &"home_facing"]


static func save(world: SkulkWorld, trees: PackedByteArray) -> PackedByteArray:
	var bodies := {}
	for agent: SkulkAgent in world.agents.values():
		var saved := {}
		var parts := _parts_of(agent)
		for name: String in parts:
			saved[name] = {}
			for variable: StringName in _OF_AGENT if name == "agent" else parts[name].SAVED:
				saved[name][variable] = parts[name].get(variable)
		bodies[agent.id] = saved
	return var_to_bytes({"format": FORMAT, "trees": trees, "bodies": bodies})


## Why it cannot be restored, or "".
static func fault_of(saved: Variant, world: SkulkWorld) -> String:
	if saved is not Dictionary or not saved.has_all(["format", "trees", "bodies"]):
		return "it is not a state that a SkulkWorld saved"
	return SkulkSaving.misfit(saved.format > FORMAT, saved.bodies, world.agents)


static func restore(world: SkulkWorld, saved: Dictionary) -> void:
	var agents := world.agents.duplicate()
	world.agents.clear()
	world.teams.clear()
	for id: String in saved.bodies:
		var agent: SkulkAgent = agents[id]
		agent.senses.read_numbers()
		var parts := _parts_of(agent)
		for name: String in saved.bodies[id]:
			if name in parts:  # Its archetype may have lost a sense.
				for variable: StringName in saved.bodies[id][name]:
					parts[name].set(variable, saved.bodies[id][name][variable])
		world.agents[id] = agent
		world.teams.get_or_add(agent.team, []).append(agent)
		world.next_row = maxi(world.next_row, agent.row + 1)
		agent.mover.drop_stale_orders()


static func _parts_of(agent: SkulkAgent) -> Dictionary:
	var parts := {"agent": agent, "mover": agent.mover, "progress": agent.progress}
	parts.steering = agent.mover.steering
	parts.avoidance = agent.mover.steering.avoidance
	for name: String in ["sight", "hearing", "touch", "memory", "suspicion"]:
		if agent.senses.get(name):
			parts[name] = agent.senses.get(name)
	return parts
