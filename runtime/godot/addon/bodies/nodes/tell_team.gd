extends "../body_task.gd"
## Reports an actor or a place to team mates, and succeeds at once.

var about: Variant


func update() -> int:
	var at := agent.place_of(about)
	if at == Vector2.INF:
		return fail("%s has gone" % about)
	agent.world.tell_team(agent, about if about is String else null, at)
	return SUCCESS
