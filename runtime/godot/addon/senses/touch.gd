extends "sense.gd"
## The sense that notices contact with another body. It keeps to one until they part.

const SAVED := [&"_touched"]

var _touched := ""


func update() -> void:
	var nearest: SkulkAgent
	var least := INF
	for other in _noticed():
		var gap := _agent.at.distance_to(other.at) - _agent.radius - other.radius
		if gap > settings.reach:
			continue
		if gap <= 0 or _agent.space.sight_is_clear(_agent.at, other.at, other):
			if other.id == _touched:
				return
			if gap < least:
				nearest = other
				least = gap
	if not nearest:
		let_go_of(_touched)
		return
	_touched = nearest.id
	_agent.notice(&"touched", nearest.id, nearest.at)
	_fill("touching", nearest.id)
	_fill("touched_at", nearest.at)
	if _agent.is_hostile_to(nearest.id):
		_agent.senses.alarm("touch", nearest.id, nearest.at)


func let_go_of(other: String) -> void:
	if _touched and _touched == other:
		_touched = ""
		_agent.notice(&"parted", other)
		_fill("touching", null)
