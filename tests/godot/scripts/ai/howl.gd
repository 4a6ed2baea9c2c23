extends "res://addons/skulk/engine/task.gd"
## Howls at
## a place.
##
## It counts its howls.

enum Stance { AT_EASE, ON_GUARD = 5 }

## How it sounds.
@export_enum("wary", "angry") var mood := "wary"
@export var stance := Stance.AT_EASE
@export_group("Sound")
## How often.
@export_range(1, 9) var times := 2
@export_range(0, 4, 0.1, "or_greater", "suffix:m") var carries := 0.1
@export var at := Vector2.INF
@export var from := Vector2(0.1, 2)
@export var notes: Array[int] = [1, 2]
@export_custom(PROPERTY_HINT_NONE, "actor") var whom := ""
@export_custom(PROPERTY_HINT_NONE, "int") var count: SkulkKey
@export_custom(PROPERTY_HINT_NONE, "writes optional") var echo: SkulkKey

var unexported := 0


func update() -> int:
	count.value += times
	mind.body.append([mood, stance, carries, str(at), notes, whom, echo])
	return sleep()
