extends "../engine/sink.gd"
## The lines that `skulk trace` prints for the agents of one plan.

const SkulkPlan = preload("../plan/plan.gd")

const _TRACED := [&"start", &"success", &"failure", &"abort", &"tick"]

## `FRAME EVENT NAME` for each event of a stub.
var lines: PackedStringArray = []
## Each reason for a failure, the first time that a part gives it.
var reasons: PackedStringArray = []

var _plan: SkulkPlan
var _explained := {}


func _init(plan: SkulkPlan) -> void:
	_plan = plan


func record(frame: int, _agent: String, kind: StringName, subject: String, detail: Variant) -> void:
	if kind not in _TRACED and kind != &"refuse":
		return
	var part := _plan.parts[subject]
	if kind != &"refuse" and part.type in ["Stub", "StubService"]:
		lines.append("%d %s %s" % [frame, kind, part.name])
	if kind in [&"failure", &"refuse"] and detail and [subject, detail] not in _explained:
		_explained[[subject, detail]] = true
		reasons.append("frame %d: %s fails: %s" % [frame, part.name, detail])
