extends "../body_task.gd"
## Turns to one side and then the other, pausing at each, and turns back.

var angle := 60.0
var pause := 0.6
var looks := 2

var _ahead := 0.0
var _made := 0
var _until := 0


func initialise() -> void:
	_ahead = agent.facing
	_made = 0
	_until = 0


func update() -> int:
	if not commanding:
		if mind.frame < _until:
			return sleep(_until)
		var side := 0 if _made == looks else 1 if _made % 2 else -1
		take("face")
		agent.mover.turn_to(_ahead + side * angle)
	var turned := result_of("face")
	if turned != SUCCESS or _made == looks:
		return turned
	withdraw()
	_made += 1
	_until = mind.frame + SkulkClock.frames(pause)
	return sleep(_until)
