extends RefCounted
## One edit from the studio: the plans that it has compiled, and the files that they came from.

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkTreeChange = preload("../engine/editing.gd")
const SkulkKey = preload("../keys/key.gd")
const SkulkArchetype = preload("../plan/archetype.gd")
const SkulkPlan = preload("../plan/plan.gd")
const SkulkPlanData = preload("../plan/data.gd")
const SkulkEventLog = preload("event_log.gd")

static var _asset := RegEx.create_from_string(
	r"\A([a-z_]+/([^./\\:][^/\\:]*/)*[^/\\:]+|project)\.json\z"
)

## Why it cannot be taken up, or "".
var fault := ""
## By file.
var texts: Dictionary

var _runner: SkulkRunner
var _copies: Dictionary
var _trees: Dictionary[String, SkulkPlan] = {}
var _archetypes: Dictionary[String, SkulkArchetype] = {}
var _plans: Dictionary[SkulkMind, SkulkPlan] = {}


## It changes nothing.
func _init(request: Dictionary, runner: SkulkRunner) -> void:
	_runner = runner
	texts = request.get("texts", {})
	_copies = request.get("copies", {})
	fault = _fault_of_texts()
	fault = fault if fault else _read_plans(request)
	for mind: SkulkMind in runner.minds.values():
		fault = fault if fault else _choose_plan(mind)


func apply(events: SkulkEventLog) -> void:
	for name in _trees:
		_runner.library.replace("trees", name, _trees[name])
	for name in _archetypes:
		_runner.library.replace("archetypes", name, _archetypes[name])
	var cause := events.add("", ["revise", ", ".join(texts.keys()), null, null])
	for mind in _plans:
		if not mind.runner:  # The abort of another has removed it.
			continue
		events.inputs.follow(_plans[mind])
		events.begin_edit(mind.id, ["edit", _plans[mind].name, null, cause])
		SkulkTreeChange.new(mind, _plans[mind], _copies).apply()
		events.end_edit(mind)
	events.outsider = cause
	_runner.edited.emit()


func _fault_of_texts() -> String:
	var json := JSON.new()
	for file: String in texts:
		if not _asset.search(file):
			return "%s is not an asset" % JSON.stringify(file)
		if json.parse(texts[file]) != OK or not (json.data == null or json.data is Dictionary):
			return "%s is not a JSON object" % file
	return "" if texts else 'it has no "texts"; this game takes only compiled plans'


func _read_plans(request: Dictionary) -> String:
	var trees: Dictionary = request.get("trees", {})
	var archetypes: Dictionary = request.get("archetypes", {})
	for data: Dictionary in trees.values() + archetypes.values():
		if data.get("plan", data).get("format", 0) > SkulkPlanData.FORMAT:
			return "its plans are newer than this add-on; export the project again"
	for name: String in trees:
		_trees[name] = SkulkPlan.new(trees[name])
	for name: String in archetypes:
		_archetypes[name] = SkulkArchetype.new(archetypes[name].merged({"plan": null}))
		if _archetypes[name].lacks(_runner.functions):
			return _archetypes[name].lacks(_runner.functions)
	return ""


func _choose_plan(mind: SkulkMind) -> String:
	var plan: SkulkPlan = _trees.get(mind.plan.name, mind.plan)
	var file := "trees/%s.json" % mind.plan.name
	if mind.archetype:
		plan = _archetypes[mind.archetype].plan if mind.archetype in _archetypes else mind.plan
		file = "archetypes/%s.json" % mind.archetype
	if not plan or _is_deleted(file):
		return "%s: the agent %s would be left with no tree" % [file, mind.id]
	if plan.digest == mind.plan.digest:
		return ""
	_plans[mind] = plan
	for label in plan.keys:
		var key: SkulkKey = _runner.shared_keys.get(plan.keys[label].subject(label, mind.team))
		if key and key.spec.signature != plan.keys[label].signature:
			return "%s: the shared key %s cannot be declared anew in a running game" % [file, label]
	return _runner.registry.lacks(plan, _runner.functions)


# In whichever folder it is. One that is moved is deleted from one, and written in another.
func _is_deleted(asset: String) -> bool:
	var found := []
	for file: String in texts:
		if file.get_slice("/", 0) + "/" + file.get_file() == asset:
			found.append(texts[file])
	return not found.is_empty() and found.count("null") == found.size()
