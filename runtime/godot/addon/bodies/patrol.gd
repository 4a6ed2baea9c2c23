class_name SkulkPatrol
extends Node
## As a child of a Path2D or a Path3D, says how it is walked, and lets `WalkPatrol` name that path.

enum Mode { LOOP, PING_PONG, ONCE }

const SkulkPatrol = preload("patrol.gd")

const GROUP := &"skulk_patrols"

## What follows the last point.
@export var mode := Mode.LOOP
## The seconds that an agent stays at a point, by its index in the curve.
@export var waits: Dictionary[int, float] = {}
## Which way it turns there, in degrees: 0 is along x, and 90 along y or, in 3D, z.
@export var facings: Dictionary[int, float] = {}


func _init() -> void:
	add_to_group(GROUP)


## A path that has none gets one that loops.
static func of(path: Node) -> SkulkPatrol:
	for child in path.get_children():
		if child is SkulkPatrol:
			return child
	var patrol := new()
	path.add_child(patrol)
	return patrol


## That of the path with this name, or null.
static func named(path_name: String, tree: SceneTree) -> SkulkPatrol:
	for patrol: SkulkPatrol in tree.get_nodes_in_group(GROUP):
		if patrol.get_parent().name == path_name:
			return patrol
	return null


## How many waypoints it has. Closing a curve in Godot's editor repeats its first point.
func size() -> int:
	var curve: Resource = get_parent().get(&"curve")
	var count: int = curve.point_count if curve else 0
	if mode == Mode.LOOP and count > 1:
		return count - int(curve.get_point_position(0) == curve.get_point_position(count - 1))
	return count


## The way to go along its points from one of them: 1 or -1, or 0 if that is the end.
func direction_from(index: int, direction: int) -> int:
	if mode == Mode.PING_PONG:
		return direction if 0 <= index + direction and index + direction < size() else -direction
	return 0 if mode == Mode.ONCE and index >= size() - 1 else 1
