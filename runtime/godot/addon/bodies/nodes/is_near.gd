extends "../world_condition.gd"
## Lets its node run only while a point or an actor is within a distance.

var within := 0.0


func passes(agent: SkulkAgent, at: Vector2) -> bool:
	return agent.at.distance_to(at) <= within
