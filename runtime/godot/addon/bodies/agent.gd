@tool
class_name SkulkAgent
extends Node
## Makes its parent one of Skulk's agents, which moves and senses as its archetype says.
##
## Places are in metres, and angles in degrees from the x axis towards y, which in 3D is z.

## Emitted once it is in the world and has its `mind`, just after the scene is ready.
signal joined

const SkulkMind = preload("../engine/mind.gd")
const SkulkKey = preload("../keys/key.gd")
const SkulkArchetype = preload("../plan/archetype.gd")
const SkulkLibrary = preload("../plan/library.gd")
const SkulkSenses = preload("../senses/senses.gd")
const SkulkMover = preload("mover.gd")
const SkulkPatrolProgress = preload("patrol_progress.gd")
const SkulkSpace = preload("space.gd")
const SkulkWorld = preload("world.gd")

const _THINGS_RADIUS := 0.25

## With none it is a thing, which agents can see by its tags and walk to.
@export var archetype := "":
	set(value):
		var is_changed := value != archetype
		archetype = value
		update_configuration_warnings()
		if is_changed and is_inside_tree():
			_exit_tree()
			_enter_tree()
## What keys call it. By default, its parent's name.
@export var id := ""
## The points of this path are its waypoints.
@export_node_path("Path2D", "Path3D") var patrol: NodePath
## As well as its archetype's.
@export var tags: PackedStringArray = []
## In 3D, how far above its parent's origin lines of sight start and end.
@export_range(0, 4, 0.05, "or_greater", "suffix:m") var eye_height := 0.6
@export_flags_2d_navigation var navigation_layers := 1
## Whether it steers round other agents, and they round it.
@export var avoids := true

## The game keeps this up to date. Until it does, it is the archetype's. It fills `self.health`.
var health := 0.0:
	set(value):
		health = value
		_is_health_given = true
		fill("self.health", value)
var crouching := false
## A factor on how far and how fast it is seen, such as 0.3 in shadow.
var visibility := 1.0

## Null until it has joined.
var world: SkulkWorld
## Null if its archetype has no tree.
var mind: SkulkMind
var kind: SkulkArchetype
var space: SkulkSpace
var mover: SkulkMover
var senses: SkulkSenses
var progress: SkulkPatrolProgress
## Null for a thing.
var team: Variant
var radius := _THINGS_RADIUS
var at: Vector2
var facing: float
var home: Vector2
var home_facing: float
## Its place in the order of joining.
var row: int

var _is_health_given := false
var _archetypes_tags := []


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		_join.call_deferred()


func _exit_tree() -> void:
	if is_instance_valid(world):
		world.leave(self)


func _validate_property(property: Dictionary) -> void:
	if property.name == "archetype" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(SkulkLibrary.new().names("archetypes"))


func _get_configuration_warnings() -> PackedStringArray:
	var library := SkulkLibrary.new()
	if get_parent() is not Node2D and get_parent() is not Node3D:
		return ["Make it a child of a CharacterBody2D or a CharacterBody3D."]
	if not archetype:
		return [] if tags else ["Choose an archetype, or give it tags if it is a thing."]
	return [] if library.archetype(archetype) else [library.fault]


## Tells its sense of damage. By default the harm comes from where the attacker is.
func hurt(amount: float, by := "", origin := Vector2.INF) -> void:
	if world:
		world.hurt(
			self, amount, by, origin if origin != Vector2.INF else world.agents.get(by, self).at
		)


## Makes a noise where it stands, which carries so many metres.
func make_noise(loudness: float, noise_kind := "noise") -> void:
	if world:
		world.noise(at, loudness, noise_kind, id)


## Of a point or an actor. Vector2.INF if that is unset or has gone.
func place_of(target: Variant) -> Vector2:
	if target is String:
		return world.agents[target].at if target in world.agents else Vector2.INF
	if target is Array:
		return Vector2(target[0], target[1])
	return target if target is Vector2 else Vector2.INF


## The angle through which it would turn to face a point, from -180 up to 180.
func turn_towards(point: Vector2) -> float:
	return 0.0 if point == at else turn_between(facing, rad_to_deg((point - at).angle()))


## "hostile", "neutral" or "friendly".
func attitude_to(other_team: Variant) -> String:
	if other_team == null or not kind:
		return "neutral"
	return kind.derived.attitudes.get(other_team, "friendly" if other_team == team else "hostile")


func is_hostile_to(other: Variant) -> bool:
	return (
		other is String
		and other in world.agents
		and (attitude_to(world.agents[other].team) == "hostile")
	)


## Writes the key that a sense names, if it names one. The debugger is told that `cause`, a kind of
## event, led to that; and which `sense` it is, if that event's own is not.
func fill(label: Variant, value: Variant, cause := &"", sense := "") -> void:
	if label and mind and label in mind.keys:
		if mind.traced:
			mind.explain(&"fill", label, [cause, sense])
		world.fill(mind.keys[label], value)


## Tells the debugger what a sense has noticed. `cause` is a kind of event, &"task", or a key.
func notice(
	what: StringName, subject: String, detail: Variant = null, cause: Variant = &""
) -> void:
	if mind and mind.traced:
		mind.explain(&"notice", subject, [what, detail, cause])


## For `SkulkWorld`. Takes its team, size, health and tags from its latest archetype.
func take_up_kind() -> void:
	team = kind.fields.team if kind else null
	radius = kind.fields.radius if kind else _THINGS_RADIUS
	if not _is_health_given:
		health = kind.fields.health if kind else 0.0
		_is_health_given = false
	var own := Array(tags).filter(func(tag: String) -> bool: return tag not in _archetypes_tags)
	var all: Array = kind.fields.tags if kind else []
	_archetypes_tags = all.filter(func(tag: String) -> bool: return tag not in own)
	tags = own + _archetypes_tags
	fill("self.health", health)
	fill("self.max_health", kind.fields.health if kind else 0.0)


## Takes in where the game has put its parent.
func read_pose() -> void:
	at = space.place()
	facing = space.facing()


static func turn_between(from: float, wanted: float) -> float:
	return fposmod(wanted - from + 180, 360) - 180


func _join() -> void:
	if is_inside_tree() and not world:
		var fault := SkulkWorld.of(self).enter(self)
		if fault:
			push_error("Skulk: %s: %s" % [get_path(), fault])
		else:
			joined.emit()
