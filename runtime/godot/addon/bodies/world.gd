class_name SkulkWorld
# With a relative path, Godot's editor would not offer it as a node.
extends "res://addons/skulk/runner.gd"
## A runner whose agents have bodies in the scene. The first agent makes one if there is none.

const SkulkSenses = preload("../senses/senses.gd")
const SkulkAgent = preload("agent.gd")
const SkulkAvoidance = preload("avoidance.gd")
const SkulkBodyCatalog = preload("catalog.gd")
const SkulkWorldFunctions = preload("functions.gd")
const SkulkLevel = preload("../debug/level.gd")
const SkulkWorldView = preload("../debug/world_view.gd")
const SkulkMover = preload("mover.gd")
const SkulkNoSpace = preload("no_space.gd")
const SkulkPatrolProgress = preload("patrol_progress.gd")
const SkulkSpace2D = preload("space_2d.gd")
const SkulkSpace3D = preload("space_3d.gd")
const SkulkWorldSaving = preload("saving.gd")

const _GROUP := &"skulk_world"
const _LONGEST_WAIT := 240  # Physics ticks.

## In 2D. In 3D a unit is a metre.
@export_range(1, 256, 1, "or_greater") var pixels_per_metre := 32.0
## The physics layers that block sight and muffle noise. Agents' own bodies never do.
@export_flags_2d_physics var sight_mask := 1
## Those that stop a shot.
@export_flags_2d_physics var shot_mask := 1

## By id, in the order of joining. Things are here too.
var agents: Dictionary[String, SkulkAgent] = {}
## The same, by team. That of things is null.
var teams := {}
var next_row := 0
var avoidance_map := SkulkAvoidance.new_map()
var ray_2d := PhysicsRayQueryParameters2D.new()
var ray_3d := PhysicsRayQueryParameters3D.new()

var _filling := ""
var _has_new_bodies := false
var _ticks_waited := 0
# A key's signal may take agents out of the scene. They leave once no frame or sense is at work.
var _at_work := 0
var _gone: Array[SkulkAgent] = []


func _init() -> void:
	super()
	add_to_group(_GROUP)
	registry.built_in = registry.built_in.merged(SkulkBodyCatalog.SCRIPTS)
	functions.merge(SkulkWorldFunctions.all())
	ray_2d.hit_from_inside = true
	ray_3d.hit_from_inside = true
	frame_started.connect(_sense)
	frame_ended.connect(_move)
	edited.connect(_take_up_edit)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		NavigationServer3D.free_rid(avoidance_map)


# Godot builds its navigation map in the background, over a scene's first few ticks.
func _physics_process(delta: float) -> void:
	if _ticks_waited < _LONGEST_WAIT:
		_ticks_waited += 1
		if _ticks_waited < 3:
			return
		if agents.values().any(_awaits_floor):
			OS.delay_msec(8)  # With `--fixed-fps`, the ticks would otherwise run out at once.
			return
		_ticks_waited = _LONGEST_WAIT
		_save_level_if_asked()
	super(delta)


## The world of the scene that a node is in.
static func of(node: Node) -> SkulkWorld:
	var tree := node.get_tree()
	var world: SkulkWorld = tree.get_first_node_in_group(_GROUP)
	if not world:
		world = new()
		world.name = "SkulkWorld"
		var scene := tree.current_scene
		(scene if scene and scene.is_ancestor_of(node) else tree.root).add_child(world)
	return world


## Makes a noise that carries so many metres. Those that hear it remember the agent `by`.
func noise(at: Vector2, loudness: float, kind := "noise", by := "") -> void:
	_at_work += 1
	_exclude_bodies()
	if sink:
		sink.explain("", &"notice", kind, [&"noise", [at, loudness, by], &"task"])
	for agent: SkulkAgent in agents.values():
		if agent.senses.hearing and agent.id != by and _is_enabled(agent):
			agent.senses.hearing.hear(at, loudness, kind, by)
	_end_work()


## For `SkulkAgent`.
func hurt(agent: SkulkAgent, amount: float, by: String, origin: Vector2) -> void:
	_at_work += 1
	agent.senses.feel_harm(amount, by, origin)
	_end_work()


## Tells the team mates in whose range the teller is. `about` is an id or null.
func tell_team(teller: SkulkAgent, about: Variant, at: Vector2) -> void:
	_at_work += 1
	if sink:
		sink.explain("", &"notice", teller.id, [&"report", [teller.at, teller.team], &"task"])
	for agent: SkulkAgent in teams[teller.team]:
		if agent != teller and _is_enabled(agent):
			agent.senses.take_report(teller, about, at)
	_end_work()


## Writes a key for a sense.
func fill(key: SkulkKey, value: Variant) -> void:
	var outer := _filling
	_filling = key.subject
	key.value = value
	_filling = outer


## Whether it is a sense that is writing that key.
func is_filling(subject: String) -> bool:
	return _filling == subject


## With the senses, patrols and moves under way. Where the bodies are is the game's to save.
func save() -> PackedByteArray:
	var trees := super()
	return SkulkWorldSaving.save(self, trees) if trees else trees


func restore(state: PackedByteArray) -> bool:
	var saved: Variant = bytes_to_var(state) if state.size() >= 4 else null
	var reason := SkulkWorldSaving.fault_of(saved, self)
	if reason:
		_refuse("the state cannot be restored: " + reason)
	if reason or not super(saved.trees):
		return false
	SkulkWorldSaving.restore(self, saved)
	return true


func listen(port := 7585, host := "127.0.0.1", token := "") -> SkulkListener:
	var listener := super(port, host, token)
	if listener:
		listener.view = SkulkWorldView.new(self)
	return listener


## Writes its walls, routes and agents as a Skulk level. Returns whether it could.
func save_level(path: String) -> bool:
	_exclude_bodies()
	var reason := SkulkLevel.new(agents.values()).save(path)
	if reason:
		_refuse("the level %s cannot be saved: %s" % [path, reason])
	return not reason


## For `SkulkAgent`. Returns why it cannot join, or "".
func enter(agent: SkulkAgent) -> String:
	var parent := agent.get_parent()
	if parent is not Node2D and parent is not Node3D:
		return "its parent must be a Node2D or a Node3D, such as a CharacterBody"
	if agent.id in agents:
		return "there is already an agent called " + agent.id
	var path := agent.get_node_or_null(agent.patrol)
	if agent.patrol and not (path is Path2D if parent is Node2D else path is Path3D):
		return (
			"its patrol, %s, is not a Path%s" % [agent.patrol, "2D" if parent is Node2D else "3D"]
		)
	agent.kind = library.archetype(agent.archetype) if agent.archetype else null
	if agent.archetype and not agent.kind:
		return library.fault
	agent.id = agent.id if agent.id else _free_id(parent.name)
	if agent.kind and agent.kind.plan:
		fault = _fault_of_spawning(agent.id, agent.kind)
		if fault:
			return "its tree cannot run: " + fault
		agent.mind = spawn(agent.id, agent.archetype, agent)
	_fit(agent)
	return ""


## For `SkulkAgent`. Keys that held it become unset, and moves towards it fail.
func leave(gone: SkulkAgent) -> void:
	if gone in _gone:
		return
	_at_work += 1
	gone.space = SkulkNoSpace.new(gone)
	_gone.append(gone)
	if gone.mind:
		remove(gone.mind)
	_end_work()


func _end_work() -> void:
	while _at_work == 1 and _gone:
		_let_go_of(_gone.pop_front())
	_at_work -= 1


func _let_go_of(gone: SkulkAgent) -> void:
	agents.erase(gone.id)
	teams[gone.team].erase(gone)
	gone.mover.steering.avoidance.withdraw()
	gone.world = null
	gone.mind = null
	for agent: SkulkAgent in agents.values():
		agent.mover.lose_goal(gone.id)
		agent.senses.let_go_of(gone.id)
	if sink:
		sink.explain("", &"removing", gone.id, true)
	for mind: SkulkMind in minds.values():
		for key: SkulkKey in mind.keys.values():
			var type := key.spec.type
			if (type.of if type.of else type).name == &"actor":
				key.amend(_without.bind(gone.id))
	if sink:
		sink.explain("", &"removing", gone.id, false)


func _save_level_if_asked() -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--skulk-save-level=") and OS.is_debug_build():
			var path := argument.trim_prefix("--skulk-save-level=")
			var is_saved := save_level(path)
			if is_saved:
				print("Skulk: saved the level " + path)
			get_tree().quit(0 if is_saved else 2)


func _fit(agent: SkulkAgent) -> void:
	agent.world = self
	agent.row = next_row
	next_row += 1
	agent.space = (SkulkSpace2D if agent.get_parent() is Node2D else SkulkSpace3D).new(agent)
	agent.read_pose()
	agent.home = agent.at
	agent.home_facing = agent.facing
	agent.take_up_kind()
	agent.fill("self.home", agent.home)
	agent.fill("self.home_facing", agent.home_facing)
	agents[agent.id] = agent
	teams.get_or_add(agent.team, []).append(agent)
	agent.mover = SkulkMover.new(agent)
	agent.progress = SkulkPatrolProgress.new(agent)
	agent.senses = SkulkSenses.new(agent)
	agent.senses.start()
	_has_new_bodies = true


func _take_up_edit() -> void:
	for agent: SkulkAgent in agents.values():
		if agent.world and agent.kind and agent.kind != library.archetype(agent.archetype):
			agent.kind = library.archetype(agent.archetype)
			agent.mover.follow_edit()
			var old := agent.senses
			agent.senses = SkulkSenses.new(agent)
			agent.senses.start()
			agent.senses.go_on_from(old)


func _free_id(wanted: String) -> String:
	return "%s_%d" % [wanted, next_row] if wanted in agents or wanted in minds else wanted


static func _without(value: Variant, gone: String) -> Variant:
	if value is not Array:
		return null if value == gone else value
	var rest: Array = value.filter(func(other: Variant) -> bool: return other != gone)
	rest.make_read_only()
	return rest


func _awaits_floor(agent: SkulkAgent) -> bool:
	return agent.mind and agent.space.regions() and not agent.space.has_floor()


# Godot takes a disabled body out of its physics, and it is an error to move that.
func _is_enabled(agent: SkulkAgent) -> bool:
	return agent.is_inside_tree() and (agent.can_process() or not can_process())


func _exclude_bodies() -> void:
	if not _has_new_bodies:
		return
	_has_new_bodies = false
	var bodies: Array[RID] = []
	for agent: SkulkAgent in agents.values():
		if agent.get_parent() is CollisionObject2D or agent.get_parent() is CollisionObject3D:
			bodies.append(agent.get_parent().get_rid())
	ray_2d.exclude = bodies
	ray_3d.exclude = bodies


func _sense(_frame: int) -> void:
	_at_work += 1  # Until the bodies have moved.
	_exclude_bodies()
	var enabled: Array[SkulkAgent] = []
	for agent: SkulkAgent in agents.values():
		agent.read_pose()
		var is_enabled := _is_enabled(agent)
		if is_enabled:
			enabled.append(agent)
		if agent.mind and agent.mind.paused == is_enabled:
			agent.mind.paused = not is_enabled
	for name: StringName in SkulkSenses.EACH_FRAME:
		for agent in enabled:
			if agent.senses.get(name):
				agent.senses.get(name).update()


func _move(_frame: int) -> void:
	for agent: SkulkAgent in agents.values():
		if agent.kind and _is_enabled(agent):
			agent.mover.move()
		else:
			agent.mover.steering.avoidance.withdraw()
	_end_work()
