extends "sense.gd"
## The sense that notices noises.

const SAVED := [&"_loudest", &"_loudest_frame"]

# How many metres further the latest noise that it heard would have carried.
var _loudest := 0.0
var _loudest_frame := -2


func hear(at: Vector2, loudness: float, kind: String, by: String) -> void:
	var gap := _agent.at.distance_to(at)
	if gap > minf(loudness, settings.range) or not _listens_for(kind, by):
		return
	var carries := loudness
	if settings.through_walls < 1 and not _agent.space.sight_is_clear(_agent.at, at):
		carries *= settings.through_walls
	if gap > carries:
		return
	if _is_drowned(carries - gap):
		_agent.notice(&"drowned", kind, at, &"noise")
		return
	_loudest = carries - gap
	_loudest_frame = _agent.world.frame
	_agent.notice(&"heard", kind, at, &"noise")
	_fill("kind", kind)
	_fill("heard_at", at)
	_agent.senses.remember(by, at)
	if _agent.senses.suspicion:
		_agent.senses.suspicion.hear(kind, 1 - gap / carries if carries else 1.0)


# It takes no notice of its own team's footsteps and latches, nor of small talk but an enemy's.
func _listens_for(kind: String, by: String) -> bool:
	var maker: SkulkAgent = _agent.world.agents.get(by)
	if settings.kinds and kind not in settings.kinds:
		return false
	if not maker or not maker.kind:
		return true
	if kind == "small_talk":
		return _agent.is_hostile_to(by)
	return kind not in ["footsteps", "latch"] or maker.team != _agent.team


# By a stronger noise in this frame, or in the last if its tree has yet to take that in.
func _is_drowned(strength: float) -> bool:
	var frame := _agent.world.frame
	var is_unread := _loudest_frame == frame - 1 and _agent.mind and _agent.mind.due == frame
	return _loudest > strength and (_loudest_frame == frame or is_unread)
