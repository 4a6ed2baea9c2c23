extends "../body_task.gd"
## Goes to the place within a walk that is furthest from a threat, by a path no nearer to it.

const _LOOK_EVERY := 12  # Frames.
const _LEEWAY := 0.3
const _NOWHERE := 0.15
const _BREAK_OUT := 0.6  # How near it dares to pass, as a share of how far off the threat is.
const _CORNERED := "it is cornered"

var threat: Variant
var distance := 6.0
var pace := 1.0

var _began_at := Vector2.INF
var _is_breaking_out := false
var _cornered_until := 0


func update() -> int:
	var from := agent.place_of(threat)
	var least := agent.at.distance_to(from)
	if commanding:
		var is_cut_off := from.is_finite() and SkulkWays.is_closing_on(agent, from, least - _LEEWAY)
		if not is_cut_off or _is_breaking_out or displaced("move"):
			return _run_on()
	if from == Vector2.INF:
		return fail("%s has gone" % threat)
	if mind.frame < _cornered_until:
		return fail(_CORNERED)
	_began_at = agent.at
	var goal := SkulkWays.retreat(agent, from, distance, least)
	_is_breaking_out = goal == Vector2.INF and _is_coming(from)
	if _is_breaking_out:
		least *= _BREAK_OUT
		goal = SkulkWays.retreat(agent, from, distance, least)
	if goal == Vector2.INF:
		return _give_up()
	take("move")
	var options := {"partial": true, "bounds": [from, least, INF]}
	agent.mover.go_to(goal, SkulkSpace.ERRAND_WITHIN, pace, options)
	return _run_on()


func _is_coming(from: Vector2) -> bool:
	return (
		threat is String and (agent.at - from).dot(agent.world.agents[threat].space.velocity()) > 0
	)


func _run_on() -> int:
	var result := result_of("move")
	if result == RUNNING and threat is String:
		return sleep(mind.frame + _LOOK_EVERY)
	if result == SUCCESS and _began_at.distance_to(agent.at) < _NOWHERE:
		return _give_up()  # Others have taken the place.
	return result


# A tree may try again on every frame, and looking for a way out is slow.
func _give_up() -> int:
	_cornered_until = mind.frame + _LOOK_EVERY
	return fail(_CORNERED)
