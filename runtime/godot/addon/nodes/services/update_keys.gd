extends "../../engine/service.gd"
## Runs assignments when its node is entered, at an interval while it runs, and however it is left.

var entering: SkulkExpression
var each: SkulkExpression
var leaving: SkulkExpression


func period() -> int:
	return super() if each else NEVER


func on_enter() -> void:
	run_assignments(entering)


func run() -> void:
	run_assignments(each)


func on_exit() -> void:
	run_assignments(leaving)
