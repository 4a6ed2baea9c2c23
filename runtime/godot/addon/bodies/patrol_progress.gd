extends RefCounted
## Where an agent has got to on its own patrol.

const SkulkAgent = preload("agent.gd")
const SkulkPatrol = preload("patrol.gd")

const SAVED := [&"index", &"direction", &"reached"]
## An agent this near its waypoint has reached it, however it came there.
const NEAR := 0.5

## Of the waypoint last given out.
var index := -1
## It is 0 once a patrol that is walked once is finished.
var direction := 1
## How near the agent had to come, once it has; until then, null.
var reached: Variant

var _agent: SkulkAgent


func _init(agent: SkulkAgent) -> void:
	_agent = agent
	patrol()  # So that others can name its path.


## Null if it has none, or one with no points.
func patrol() -> SkulkPatrol:
	var path := _agent.get_node_or_null(_agent.patrol)
	var found := SkulkPatrol.of(path) if path else null
	return found if found and found.size() else null


## Vector2.INF if it has none yet.
func waypoint() -> Vector2:
	var route := patrol()
	if not route or index < 0:
		return Vector2.INF
	return _agent.space.point_of(route.get_parent(), mini(index, route.size() - 1))


## A move to the waypoint reaches it, even one that stops well short by its `within`.
func note_arrival(goal: Vector2) -> void:
	if goal.is_equal_approx(waypoint()):
		reached = _agent.at.distance_to(goal)


func is_at_waypoint() -> bool:
	return _agent.at.distance_to(waypoint()) <= NEAR + (reached if reached else 0.0)


## Moves on to the next waypoint. False if there is none left.
func advance() -> bool:
	direction = patrol().direction_from(index, direction if direction else 1)
	if direction:
		index = posmod(index + direction, patrol().size())
		reached = null
	return direction != 0
