class_name Sniff
extends "res://addons/skulk/engine/service.gd"

@export var deeply := false


func run() -> void:
	mind.body.append(deeply)
