class_name SkulkNode
extends "part.gd"
## A step of a tree: a task or a composite, or one of those inside its decorators and services.

const SkulkAttachment = preload("attachment.gd")
const SkulkCondition = preload("condition.gd")
const SkulkCommit = preload("../nodes/decorators/commit.gd")

var status: int = INVALID
## Whether a condition refused its latest entry.
var refused := false
## The task or composite itself, whether or not this step wraps it.
var node: SkulkNode = self
var parent: SkulkNode
var steps: Array[SkulkNode] = []
var attachments: Array[SkulkAttachment] = []
var conditions: Array[SkulkCondition] = []
var commit: SkulkCommit


## Starts it, and returns RUNNING, SUCCESS or FAILURE.
func enter() -> int:
	return FAILURE


## Goes on with it while it runs.
func resume() -> int:
	return FAILURE


## Stops it while it runs.
func abort() -> void:
	if mind.traced:
		mind.explain(&"act", plan.address)
	mind.lone_task = null
	mind.acting = self
	terminate(INVALID)
	mind.acting = null
	status = INVALID
	if mind.traced:
		mind.note(&"abort", plan.address)


## Whether, until a key that it watches changes or a timer that it sets is due, `resume` does
## nothing but resume one child.
func only_waits() -> bool:
	return false


## Called on entry, before the first `update`.
func initialise() -> void:
	pass


func update() -> int:
	return FAILURE


## Called when it ends. The result is INVALID if it was aborted.
func terminate(_result: int) -> void:
	pass


func unlink() -> void:
	super()
	parent = null
	commit = null
	steps = []
	attachments = []
	conditions = []


## Fails without having started, because a parameter cannot be used.
func reject(reason: String) -> int:
	mind.effects += 1
	mind.note(&"failure", plan.address, reason)
	status = FAILURE
	return FAILURE


## Whether it, or a node beneath it, is committed. If so, that one learns that an abort is waiting,
## and will keep its result back for a frame. Ask again on every pass while the abort is wanted.
func put_off() -> bool:
	if status != RUNNING:
		return false
	if not commit:
		return put_off_beneath()
	if commit.kept_back != INVALID:
		return false
	commit.awaited = mind.frame
	return true


func put_off_beneath() -> bool:
	return false


## After an entry that changed nothing: waits for whatever could make the next one differ.
func watch_conditions() -> void:
	pass
