extends "../world_condition.gd"
## Lets its node run only while the agent could walk to a target.

const SkulkWays = preload("../ways.gd")

## Metres, or null.
var at_most: Variant


func passes(agent: SkulkAgent, at: Vector2) -> bool:
	var way := agent.space.way_to(at, agent.at)
	return way and (at_most == null or SkulkWays.length_along(way) <= at_most)
