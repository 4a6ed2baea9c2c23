extends "../../engine/attachment.gd"
## Puts off every abort until its node has ended, apart from the node's own time limit.

## The latest frame in which an abort was put off for it.
var awaited := -1
## Its node's result, while that waits a frame to be told.
var kept_back: int = INVALID


func begin() -> void:
	awaited = -1
