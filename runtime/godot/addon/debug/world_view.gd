extends "view.gd"
## The view of a `SkulkWorld`: all its bodies, their paths, and the scene's walls.

const SkulkAgent = preload("../bodies/agent.gd")
const SkulkWalls = preload("walls.gd")

const _COLOURS := ["", "#f2b134", "#f0605d"]  # By mood: the studio's own, amber and red.

# By id: the colour, and the shapes too if it has numbers that follow keys.
var _cones := {}
# The latest that was sent, by id.
var _routes := {}


func others() -> Dictionary:
	var found := {}
	for agent: SkulkAgent in _runner.agents.values():
		if not agent.mind:
			found[agent.id] = {"team": agent.team, "tags": Array(agent.tags)}
	return found


func has_senses() -> bool:
	return true


func disabled() -> Dictionary:
	var found := {}
	for id: String in _runner.minds:
		if id not in _runner.agents or not _runner._is_enabled(_runner.agents[id]):
			found[id] = true
	return found


func overrides_of(id: String) -> Dictionary:
	return {"tags": Array(_runner.agents[id].tags)} if id in _runner.agents else {}


func senses_of(id: String) -> Dictionary:
	var sight: RefCounted = _runner.agents[id].senses.sight if id in _runner.agents else null
	if not sight:
		return {}
	var in_sight := {}
	for other: String in sight._in_sight:
		in_sight[other] = in_sight.size() + 1
	return {"seen": sight.seen, "in_sight": in_sight}


func scenery() -> Array:
	if not _runner.agents:
		return []
	var walls := []
	for outline: PackedVector2Array in SkulkWalls.new(_runner.agents.values()[0]).outlines():
		walls.append({"type": "wall", "points": _points_of(outline)})
	return [["", "walls", walls]]


func routes() -> Array:
	var groups := []
	for agent: SkulkAgent in _runner.agents.values():
		if agent.mover.corners != _routes.get(agent.id, PackedVector2Array()):
			_routes[agent.id] = agent.mover.corners.duplicate()
			var route := {"type": "path", "points": _points_of(agent.mover.corners)}
			groups.append([agent.id, "path", [route] if route.points else []])
	return groups


func forget(id := "") -> void:
	super(id)
	if id:
		_routes.erase(id)
	else:
		_routes.clear()


func reshaped() -> Array:
	var before := _cones
	_cones = {}
	for agent: SkulkAgent in _runner.agents.values():
		if agent.mind and agent.senses.sight:
			var shapes: Array = agent.senses.sight.cones if "bindings" in agent.kind.derived else []
			_cones[agent.id] = [_colour_of(agent.id), shapes]
	return _cones.keys().filter(func(id: String) -> bool: return _cones[id] != before.get(id))


func _cones_of(id: String) -> Array:
	var agent: SkulkAgent = _runner.agents.get(id)
	var is_current := agent and agent.kind == _kind_of(id) and agent.senses.sight
	return agent.senses.sight.cones if is_current else super(id)


func _colour_of(id: String) -> String:
	var agent: SkulkAgent = _runner.agents.get(id)
	if not (agent and agent.senses.sight):
		return ""
	var meter: RefCounted = agent.senses.suspicion
	if not meter:
		return _COLOURS[-1] if agent.senses.sight.seen else ""
	var level: Dictionary = meter.levels[meter.index]
	return level.colour if level.colour else _COLOURS[int(level.mood)]


func _pose_of(id: String) -> Vector3:
	var agent: SkulkAgent = _runner.agents.get(id)
	if not agent:
		pixels_per_metre = _runner.pixels_per_metre
		return super(id)
	var at := agent.space.place()
	return Vector3(at.x, at.y, agent.space.facing())


func _radius_of(id: String) -> float:
	return _runner.agents[id].radius if id in _runner.agents else super(id)


static func _points_of(line: PackedVector2Array) -> Array:
	return Array(line).map(func(at: Vector2) -> Array: return [at.x, at.y])
