extends "space.gd"
## The view of an agent that was taken out of the scene during a frame, until that frame ends.


func _init(owner: SkulkAgent) -> void:
	agent = owner


func place() -> Vector2:
	return agent.at


func facing() -> float:
	return agent.facing


func velocity() -> Vector2:
	return Vector2.ZERO


func can_walk() -> bool:
	return false


func turn(_to: float) -> void:
	pass


func walk(_step: Vector2) -> bool:
	return false


func is_clear(_start: Vector2, _end: Vector2, _mask: int, _other: SkulkAgent) -> bool:
	return false


func find_path(_start: Vector2, _goal: Vector2) -> PackedVector2Array:
	return []


func nearest_floor(point: Vector2) -> Vector2:
	return point


func has_floor() -> bool:
	return false


func regions() -> Array[RID]:
	return []


func bounds_of(_region: RID) -> Rect2:
	return Rect2()


func point_of(_path: Node, _index: int) -> Vector2:
	return agent.at
