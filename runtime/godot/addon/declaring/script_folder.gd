extends RefCounted
## The tasks, conditions and services in a folder of the game, and in those beneath it.

const BASES := {
	"task": preload("../engine/task.gd"),
	"condition": preload("../engine/condition.gd"),
	"service": preload("../engine/service.gd"),
}
const _UNIMPORTED := (
	"Godot does not know names such as SkulkTask yet; "
	+ "open the project in its editor, or run it with --import"
)

## By type: the script's `class_name`, or else its file's name in PascalCase.
var scripts: Dictionary[String, GDScript] = {}
var faults: PackedStringArray = []


func _init(folder: String) -> void:
	_search(folder if folder.is_absolute_path() else "res://".path_join(folder))
	if not scripts and not faults:
		faults.append("%s: found no script of a task, condition or service there" % folder)


## It is "" for a script that is none of them.
static func kind_of(script: Script) -> String:
	if not script:
		return ""
	var kind: Variant = BASES.find_key(script)
	return kind if kind else kind_of(script.get_base_script())


func _search(folder: String) -> void:
	for name in ResourceLoader.list_directory(folder):
		if name.ends_with("/") and folder.path_join(name) != "res://addons/skulk/":
			_search(folder.path_join(name))
		elif name.ends_with(".gd"):
			_take(folder.path_join(name))


func _take(path: String) -> void:
	var script: GDScript = load(path)
	if not script or not (script.can_instantiate() or script.is_abstract()):
		faults.append("%s: Godot cannot compile it" % path)
		if _UNIMPORTED not in faults and not _knows_names():
			faults.insert(0, _UNIMPORTED)
	elif kind_of(script) and not script.is_abstract():
		var type := String(script.get_global_name())
		type = type if type else path.get_file().get_basename().to_pascal_case()
		if type in scripts:
			faults.append("%s: %s is also called %s" % [path, scripts[type].resource_path, type])
		elif not type.is_valid_unicode_identifier():
			faults.append("%s: %s cannot be a type's name; give it a class_name" % [path, type])
		scripts[type] = script


static func _knows_names() -> bool:
	return ProjectSettings.get_global_class_list().any(
		func(one: Dictionary) -> bool: return one["class"] == &"SkulkTask"
	)
