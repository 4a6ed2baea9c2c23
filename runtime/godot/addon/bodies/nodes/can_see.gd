extends "../world_condition.gd"
## Lets its node run only while there is a clear line or shot to a target, or it is in view.

var by := "line"


func passes(agent: SkulkAgent, at: Vector2) -> bool:
	var other: SkulkAgent = agent.world.agents[target] if target is String else null
	if by == "shot":
		return agent.space.shot_is_clear(at, other)
	if by == "line":
		return agent.space.sight_is_clear(agent.at, at, other)
	return agent.senses.sight and agent.senses.sight.cone_holding(at, other) >= 0
