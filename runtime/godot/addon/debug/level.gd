extends RefCounted
## A scene's walls, routes and agents as a Skulk level, whose tiles are a metre across.

const SkulkAgent = preload("../bodies/agent.gd")
const SkulkPatrol = preload("../bodies/patrol.gd")

const _MOST_TILES := 512
const _MODES := ["loop", "ping_pong", "once"]
const _NO_FLOOR := "_"
const _WALL := "#"
# A navigation mesh stops short of what it goes round.
const _FLOOR_WITHIN := 0.75
const _TO_EDGE := 0.49
const _AS_FAR := 0.01

var _agents: Array
var _viewer: SkulkAgent
var _area: Rect2i


func _init(agents: Array) -> void:
	_agents = agents
	for agent: SkulkAgent in agents:
		if agent.mind and not _viewer and agent.space.regions():
			_viewer = agent


## Returns why it cannot, or "".
func save(path: String) -> String:
	if not _viewer:
		return "the scene needs an agent with a tree, and a navigation region"
	if FileAccess.file_exists(path):
		return "that file exists; delete it, or choose another name"
	_area = _covered()
	if maxi(_area.size.x, _area.size.y) > _MOST_TILES:
		return "the floor is more than %d m across, or from the origin" % _MOST_TILES
	var text := JSON.stringify(_document(), "  ", false) + "\n"
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return error_string(FileAccess.get_open_error())
	return "" if file.store_string(text) else "it cannot be written"


# It has the origin, so that places are the same as in the game unless some are negative.
func _covered() -> Rect2i:
	var bounds := Rect2()
	for region in _viewer.space.regions():
		bounds = bounds.merge(_viewer.space.bounds_of(region))
	var corner := Vector2i(bounds.position.floor())
	return Rect2i(corner, Vector2i((bounds.end + Vector2.ONE * _FLOOR_WITHIN).ceil()) - corner)


func _document() -> Dictionary:
	var level := {"format": 1, "tiles": [], "patrols": {}, "agents": [], "things": []}
	level.legend = {_NO_FLOOR: {"name": "no floor", "blocks_movement": true}}
	var tiles := _tiles()
	for y in range(_area.position.y, _area.end.y):
		var row := ""
		for x in range(_area.position.x, _area.end.x):
			row += tiles[Vector2i(x, y)]
		level.tiles.append(row)
	var names := {}
	for patrol: SkulkPatrol in _viewer.get_tree().get_nodes_in_group(SkulkPatrol.GROUP):
		_add_patrol(patrol, names, level.patrols)
	for agent: SkulkAgent in _agents:
		var entry := {"id": agent.id, "at": _point(agent.home)}
		if agent.tags:
			entry.tags = Array(agent.tags)
		if agent.archetype:
			entry.merge({"archetype": agent.archetype, "facing": snappedf(agent.home_facing, 0.01)})
		if agent.archetype and agent.patrol:
			var patrol := SkulkPatrol.of(agent.get_node(agent.patrol))
			_add_patrol(patrol, names, level.patrols)
			if patrol in names:
				entry.patrol = names[patrol]
		level["agents" if agent.archetype else "things"].append(entry)
	return level


# By cell.
func _tiles() -> Dictionary:
	var gaps := {}
	var tiles := {}
	for y in range(_area.position.y, _area.end.y):
		for x in range(_area.position.x, _area.end.x):
			var cell := Vector2i(x, y)
			gaps[cell] = _viewer.space.nearest_floor(_centre_of(cell)).distance_to(_centre_of(cell))
			tiles[cell] = "." if gaps[cell] <= _FLOOR_WITHIN else _NO_FLOOR
			if _is_blocked_across(_centre_of(cell)):
				tiles[cell] = _WALL
	var solid := tiles.duplicate()
	for cell: Vector2i in tiles:
		for next: Vector2i in [cell + Vector2i.RIGHT, cell + Vector2i.DOWN]:
			if solid[cell] != _WALL and solid.get(next, _WALL) != _WALL:
				_mark_between(cell, next, gaps, tiles)
	return tiles


# A mesh is hollow, and a face of it may be seen from one side only.
func _is_blocked_across(centre: Vector2) -> bool:
	for way: Vector2 in [Vector2.RIGHT, Vector2.LEFT, Vector2.DOWN, Vector2.UP]:
		if not _viewer.space.sight_is_clear(centre - way * _TO_EDGE, centre + way * _TO_EDGE):
			return true
	return false


# A face on the line between two tiles walls the one behind it, or else that further from the floor.
func _mark_between(cell: Vector2i, next: Vector2i, gaps: Dictionary, tiles: Dictionary) -> void:
	var hides_next := not _viewer.space.sight_is_clear(_centre_of(cell), _centre_of(next))
	var hides_cell := not _viewer.space.sight_is_clear(_centre_of(next), _centre_of(cell))
	if hides_next and hides_cell:
		tiles[cell if gaps[cell] > gaps[next] + _AS_FAR else next] = _WALL
	elif hides_next or hides_cell:
		tiles[next if hides_next else cell] = _WALL


static func _centre_of(cell: Vector2i) -> Vector2:
	return Vector2(cell) + Vector2.ONE / 2


func _add_patrol(patrol: SkulkPatrol, names: Dictionary, patrols: Dictionary) -> void:
	if patrol in names or not patrol.size():
		return
	var path := patrol.get_parent()
	var name := String(path.name)
	while name in patrols:
		name += "_"
	names[patrol] = name
	patrols[name] = {"mode": _MODES[patrol.mode], "points": []}
	for index in patrol.size():
		var point := {"at": _point(_viewer.space.point_of(path, index))}
		if index in patrol.waits:
			point.wait = patrol.waits[index]
		if index in patrol.facings:
			point.facing = patrol.facings[index]
		patrols[name].points.append(point if point.size() > 1 else point.at)


func _point(at: Vector2) -> Array:
	return [snappedf(at.x - _area.position.x, 0.001), snappedf(at.y - _area.position.y, 0.001)]
