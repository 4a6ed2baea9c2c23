extends RefCounted
## The files from which the plans were compiled. The game only passes them on, and keeps them as
## text, since Godot's JSON would change their numbers.

const SkulkPlanData = preload("../plan/data.gd")

## The fields of `begin` that the export wrote.
var exported := {}
## Those that say that the game has Skulk's senses.
var of_senses := {}
## Each file that a studio has changed since. A deleted one is "null".
var edits := {}
## Why they cannot be read, or "".
var fault := ""


func _init(folder: String) -> void:
	var path := folder.path_join("sources.json")
	var json := JSON.new()
	fault = "%s is missing, or is not one that this add-on reads; export the project again" % path
	if FileAccess.file_exists(path) and json.parse(FileAccess.get_file_as_string(path)) == OK:
		var data: Dictionary = json.data if json.data is Dictionary else {}
		if (
			is_same(data.get("format"), float(SkulkPlanData.FORMAT))
			and data.get("begin") is Dictionary
		):
			exported = data.begin
			of_senses = data.get("senses", {})
			fault = ""
