extends RefCounted
## The exported trees, archetypes and blackboards. An unreadable one gives null, and sets `fault`.

const SkulkKeySpec = preload("../keys/key_spec.gd")
const SkulkArchetype = preload("archetype.gd")
const SkulkPlan = preload("plan.gd")
const SkulkPlanData = preload("data.gd")

var folder := "res://addons/skulk/project"
var fault := ""

var _loaded := {}


## `kind` is "trees", "archetypes" or "blackboards".
func names(kind: String) -> Array[String]:
	var found: Array[String] = []
	if DirAccess.dir_exists_absolute(folder.path_join(kind)):
		for file in DirAccess.get_files_at(folder.path_join(kind)):
			if file.ends_with(".json"):
				found.append(file.get_basename())
	return found


func tree(name: String) -> SkulkPlan:
	return _load("trees", name, SkulkPlan.new)


func archetype(name: String) -> SkulkArchetype:
	return _load("archetypes", name, SkulkArchetype.new)


## Its keys' declarations by name, with those that it inherits.
func blackboard(name: String) -> Variant:
	return _load("blackboards", name, _specs_in)


## Puts a live edit's tree or archetype in place of the exported one.
func replace(kind: String, name: String, asset: RefCounted) -> void:
	_loaded[folder.path_join("%s/%s.json" % [kind, name])] = asset


func _load(kind: String, name: String, make: Callable) -> Variant:
	var path := folder.path_join("%s/%s.json" % [kind, name])
	fault = ""
	if path in _loaded:
		return _loaded[path]
	var json := JSON.new()
	if not FileAccess.file_exists(path):
		fault = "%s is missing; the exported %s are: %s" % [path, kind, ", ".join(names(kind))]
	elif json.parse(FileAccess.get_file_as_string(path)) != OK:
		fault = "%s: line %d: %s" % [path, json.get_error_line() + 1, json.get_error_message()]
	elif (
		json.data is not Dictionary
		or json.data.get("format") is not float
		or "name" not in json.data
	):
		fault = "%s: it is not a file that Skulk exported; export the project again" % path
	elif json.data.format > SkulkPlanData.FORMAT:
		fault = "%s: its format is newer than this add-on; export the project again" % path
	else:
		_loaded[path] = make.call(json.data)
	return _loaded.get(path)


static func _specs_in(data: Dictionary) -> Dictionary:
	var specs := {}
	for name: String in data["keys"]:
		specs[name] = SkulkKeySpec.new(data["keys"][name])
	return specs
