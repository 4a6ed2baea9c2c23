extends RefCounted
## One agent that runs a tree with no world, as `skulk trace` does.

const SkulkRunner = preload("../runner.gd")
const SkulkBodyCatalog = preload("../bodies/catalog.gd")
const SkulkPlan = preload("../plan/plan.gd")
const SkulkStubTrace = preload("stub_trace.gd")

var runner := SkulkRunner.new()
var trace: SkulkStubTrace
## Why it cannot run, or "".
var fault := ""

# For each frame, [label, value] for each write.
var _writes := {}


## Each setting is `FRAME:KEY=JSON`.
func _init(plan: SkulkPlan, settings: Array, random_seed: int) -> void:
	trace = SkulkStubTrace.new(plan)
	runner.random_seed = random_seed
	runner.sink = trace
	runner.registry.built_in = runner.registry.built_in.merged(SkulkBodyCatalog.SCRIPTS)
	for address in plan.parts:
		for name in plan.parts[address].needs:
			runner.functions[name] = _no_answer
	fault = runner.registry.lacks(plan, runner.functions)
	for setting: String in settings:
		var cause := _read_setting(setting, plan)
		if cause and not fault:
			fault = "--set %s: %s" % [setting, cause]
	if not fault:
		runner.add_plan("agent", plan)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		runner.free()


func step() -> void:
	for write: Array in _writes.get(runner.frame, []):
		runner.minds["agent"].keys[write[0]].value = write[1]
	runner.step()


static func _no_answer(_mind: Variant, ..._arguments: Array) -> Variant:
	return null


func _read_setting(setting: String, plan: SkulkPlan) -> String:
	var found := RegEx.create_from_string(r"(?s)^\s*(\d{1,12})\s*:\s*([^=]+?)\s*=(.*)$").search(
		setting
	)
	if not found:
		return "expected FRAME:KEY=JSON, such as 2:alarm=true"
	var label := found.get_string(2)
	var json := JSON.new()
	if label not in plan.keys:
		return 'unknown key "%s"' % label
	if json.parse(found.get_string(3)) != OK:
		return '"%s" is not JSON; text needs double quotes round it' % found.get_string(3)
	var type := plan.keys[label].type
	_writes.get_or_add(found.get_string(1).to_int(), []).append([label, type.coerce(json.data)])
	return type.fault
