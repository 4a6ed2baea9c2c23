class_name SkulkSink
extends RefCounted
## The receiver of a runner's events. Extend it, and give one to `SkulkRunner.sink`.


## The subject is a part's address or a key's name. A team or world key has no agent.
func record(
	_frame: int, _agent: String, _kind: StringName, _subject: String, _detail: Variant
) -> void:
	pass


## What only the debugger needs: which part is acting, and what each decision rested on.
func explain(_agent: String, _kind: StringName, _subject: String, _detail: Variant) -> void:
	pass
