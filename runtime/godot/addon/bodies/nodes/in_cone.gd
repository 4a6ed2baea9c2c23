extends "../world_condition.gd"
## Lets its node run only while the agent faces a target, or an actor faces the agent.

var half_angle := 45.0
var whose := "own"


func passes(agent: SkulkAgent, at: Vector2) -> bool:
	if whose == "own":
		return absf(agent.turn_towards(at)) <= half_angle
	return (
		target is String and absf(agent.world.agents[target].turn_towards(agent.at)) <= half_angle
	)
