extends "sense.gd"
## The enemies that an agent has noticed, until it forgets them.

const SkulkKey = preload("../keys/key.gd")

const SAVED := [&"enemies"]

## By id, the latest last: [place, frame].
var enemies := {}


func follow_keys() -> void:
	if settings.writes.enemy:
		var key := _agent.mind.keys[settings.writes.enemy]
		key.changed.connect(_take_write.bind(key.subject))


## Returns whether that is one to remember. It leaves the keys for `report`.
func note(other: Variant, at: Vector2) -> bool:
	if not _agent.is_hostile_to(other):
		return false
	enemies.erase(other)
	enemies[other] = [at, _agent.world.frame]
	return true


func update() -> void:
	if not enemies:
		return
	var oldest := _agent.world.frame - maxi(1, SkulkClock.frames(settings.seconds))
	var count := enemies.size()
	for other: String in enemies.keys():
		if enemies[other][1] <= oldest:
			_agent.notice(&"forgot", other, _agent.world.frame - enemies[other][1])
			enemies.erase(other)
	if enemies.size() < count:
		report()


func let_go_of(gone: String, cause: Variant = &"") -> void:
	if enemies.erase(gone):
		_agent.notice(&"forgot", gone, null, cause)
		report()


func report(cause := &"forgot") -> void:
	var latest: Variant = enemies.keys().back() if enemies else null
	var at: Variant = enemies[latest][0] if latest else null
	_fill("enemy", latest, cause, "memory")
	_fill("enemy_at", at, cause, "memory")


# Clearing the key makes it forget that enemy.
func _take_write(value: Variant, subject: String) -> void:
	if value == null and enemies and _agent.world and not _agent.world.is_filling(subject):
		let_go_of(enemies.keys().back(), _agent.mind.keys.get(settings.writes.enemy))
