extends RefCounted
## What expressions can ask of a world. An actor that is not there gives null.

const SkulkMind = preload("../engine/mind.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkAgent = preload("agent.gd")


static func all() -> Dictionary[String, Callable]:
	return {
		"position_of": _of_actor(func(one: SkulkAgent) -> Vector2: return one.at),
		"facing": _of_actor(func(one: SkulkAgent) -> float: return one.facing),
		"velocity": _of_actor(func(one: SkulkAgent) -> Vector2: return one.space.velocity()),
		"health": _of_actor(_health),
		"health_share": _of_actor(_health_share),
		"has_tag": _of_actor(func(one: SkulkAgent, tag: String) -> bool: return tag in one.tags),
		"number_of": _of_actor(_number_of),
		"predict": _of_actor(_predict),
		"nearest_floor": _of_self(_nearest_floor),
		"clear_line": _of_self(_clear_line),
		"can_reach": _of_self(_can_reach),
		"has_patrol": _of_self(_has_patrol),
	}


static func _of_actor(function: Callable) -> Callable:
	return func(mind: SkulkMind, id: String, ...more: Array) -> Variant:
		var agent: SkulkAgent = mind.runner.agents.get(id)
		return function.callv([agent] + more) if agent else null


static func _of_self(function: Callable) -> Callable:
	return func(mind: SkulkMind, ...more: Array) -> Variant:
		var has_body: bool = mind.body is SkulkAgent and mind.body.world
		return function.callv([mind.body] + more) if has_body else null


static func _health(agent: SkulkAgent) -> Variant:
	return agent.health if agent.kind else null


static func _health_share(agent: SkulkAgent) -> Variant:
	if not agent.kind:
		return null
	return agent.health / (agent.kind.fields.health if agent.kind.fields.health else 1.0)


static func _number_of(agent: SkulkAgent, label: String) -> Variant:
	var has_key := agent.mind and label in agent.mind.keys
	var value: Variant = agent.mind.keys[label].stored if has_key else null
	return float(value) if SkulkValues.is_number(value) else null


static func _predict(agent: SkulkAgent, seconds: float) -> Vector2:
	return agent.space.short_of_walls(agent.at, agent.space.velocity() * seconds)


static func _nearest_floor(agent: SkulkAgent, point: Vector2) -> Vector2:
	return agent.space.nearest_floor(point)


static func _clear_line(agent: SkulkAgent, start: Vector2, end: Vector2) -> bool:
	return agent.space.sight_is_clear(start, end)


static func _can_reach(agent: SkulkAgent, point: Vector2) -> bool:
	return not agent.space.way_to(point, agent.at).is_empty()


static func _has_patrol(agent: SkulkAgent) -> bool:
	return agent.progress.patrol() != null
