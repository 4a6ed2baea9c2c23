class_name SkulkDeclarations
extends RefCounted
## Writes the file that puts a game's node types in Skulk's palette.

const SkulkScriptFolder = preload("script_folder.gd")
const SkulkParameter = preload("parameter.gd")
const SkulkPolledCondition = preload("../engine/polled_condition.gd")

const FILE := "declarations/godot.json"
const _TYPES := "res://addons/skulk/project/types.json"
const _FORMAT := 1
const _ICON := "puzzle-outline"
const _COMMENT := r"((?:^##.*\n)+)"
const _HEAD := r"(?m)\A(?:(?:@tool|@icon|class_name|extends|#(?!#)).*\n|\n)*"
const _NAMED := r"(?:@.* )?var %s\b"
const _ABOVE := "(?m)" + _COMMENT + r"(?:@(?!.* var ).*\n)*" + _NAMED
const _BESIDE := "(?m)^" + _NAMED + r'(?:[^#"\n]|"[^"\n]*")*(##.*)'
const _SECONDS := {"types": [{"name": "float"}], "unit": "s", "minimum": 0}


## Declares the types in a folder of scripts. The file is written only if they have changed, and
## all else in it is kept. Returns why nothing was written, a fault to a line; or "".
static func write(project: String, folder: String) -> String:
	if not FileAccess.file_exists(project.path_join("project.json")):
		return "%s: expected a Skulk project's folder, which has a project.json" % project
	var found := SkulkScriptFolder.new(folder)
	var known: Variant = JSON.parse_string(FileAccess.get_file_as_string(_TYPES))
	if (
		known is not Dictionary
		or known.get("format") != 1.0
		or known.get("nodes") is not Dictionary
	):
		return "%s: it cannot be read; export the project again" % _TYPES
	var nodes := {}
	for type in found.scripts:
		if not (type in known.nodes and _stands_for(found.scripts[type], type, known.nodes[type])):
			nodes[type] = _declaration(found.scripts[type], found.faults)
	nodes.sort()
	return "\n".join(found.faults) if found.faults else _store(project.path_join(FILE), nodes)


# Declaring such a script would put a stub, with other parameters, in the place of Skulk's type.
static func _stands_for(script: GDScript, type: String, known: Dictionary) -> bool:
	var probe: Object = script.new()
	var lacking: Array = known.params.filter(func(name: String) -> bool: return name not in probe)
	probe.free()
	var note := "it stands for Skulk's %s, and has that type's parameters" % type
	var is_of_kind: bool = SkulkScriptFolder.kind_of(script) == known.kind
	if not is_of_kind:
		note = "it hides Skulk's %s, which is a %s" % [type, known.kind]
	elif lacking:
		note = "it hides Skulk's %s; to stand for it, add: %s" % [type, ", ".join(lacking)]
	print("%s: %s" % [script.resource_path, note])
	return is_of_kind and not lacking


static func _declaration(script: GDScript, faults: PackedStringArray) -> Dictionary:
	var kind := SkulkScriptFolder.kind_of(script)
	var probe: Object = script.new()
	var params := []
	for property in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR:
			var doc := _comment(script, _BESIDE % property.name)
			doc = doc if doc else _comment(script, _ABOVE % property.name)
			var parameter := SkulkParameter.new(property, probe.get(property.name), doc, kind)
			params.append(parameter.fields)
			if parameter.fault:
				faults.append("%s: %s: %s" % [script.resource_path, property.name, parameter.fault])
	if probe is SkulkPolledCondition:
		params.append(_time("interval", "Tests every", probe.interval).merged({"fixed": true}))
	elif kind == "service":
		params.append(_time("interval", "Runs every", probe.interval))
		params.append(_time("deviation", "Varies by", probe.deviation))
	probe.free()
	var summary := _comment(script, _HEAD + _COMMENT + r"(?=\n|extends|class_name)")
	return {"kind": kind, "doc": summary, "icon": _ICON, "label": "", "params": params}


static func _time(name: String, title: String, seconds: float) -> Dictionary:
	return {"name": name, "title": title, "default": seconds}.merged(_SECONDS)


# The first paragraph of a documentation comment. Only Godot's editor keeps those.
static func _comment(script: GDScript, pattern: String) -> String:
	if not script or SkulkScriptFolder.BASES.find_key(script) or script == SkulkPolledCondition:
		return ""
	var found := RegEx.create_from_string(pattern).search(script.source_code.replace("\r", ""))
	if not found:
		return _comment(script.get_base_script(), pattern)
	var paragraph := found.get_string(1).get_slice("\n##\n", 0).trim_prefix("##")
	return paragraph.replace("\n##", "").strip_edges()


static func _store(path: String, nodes: Dictionary) -> String:
	var document := {"format": _FORMAT}
	if FileAccess.file_exists(path):
		var json := JSON.new()
		if json.parse(FileAccess.get_file_as_string(path)) != OK:
			return "%s: line %d: %s" % [path, json.get_error_line() + 1, json.get_error_message()]
		if json.data is not Dictionary or not is_same(json.data.get("format", 1.0), float(_FORMAT)):
			return "%s: expected declarations of format %d" % [path, _FORMAT]
		document.merge(json.data)
	if document.get("nodes") == JSON.parse_string(_text(nodes)):
		return ""
	document.nodes = nodes
	# A studio that watches the file must never find half of it.
	var draft := path + ".tmp"
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(draft, FileAccess.WRITE)
	var is_stored := file and file.store_string(_text(document) + "\n")
	if file:
		file.close()
	if is_stored and DirAccess.rename_absolute(draft, path) == OK:
		return ""
	return "%s: it cannot be written" % path


static func _text(data: Dictionary) -> String:
	return JSON.stringify(data, "  ", false, true)
