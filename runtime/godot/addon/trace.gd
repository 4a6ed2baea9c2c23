extends SceneTree
## Runs one exported tree with no world, and prints what `skulk trace` prints.

const SkulkAlone = preload("tracing/alone.gd")
const SkulkLibrary = preload("plan/library.gd")

const _USAGE := "usage: trace.gd -- TREE [--frames N] [--seed N] [--set FRAME:KEY=JSON]..."
const _UNPRINTABLE := (
	r"[\x00-\x1f\x7f-\x9f\x{61c}\x{200e}\x{200f}"
	+ r"\x{2028}-\x{202e}\x{2066}-\x{2069}\x{fffe}\x{ffff}]"
)

var _tree := ""
var _numbers := {"--frames": 60, "--seed": 0}
var _settings := []
var _unprintable := RegEx.create_from_string(_UNPRINTABLE)


# Godot makes the game's autoloads between this and `_initialize`. They are no part of a trace.
func _init() -> void:
	Engine.print_to_stdout = false


func _initialize() -> void:
	for autoload in root.get_children():
		autoload.free()
	Engine.print_to_stdout = true
	var fault := _read_arguments(Array(OS.get_cmdline_user_args()))
	fault = fault if fault else _run()
	for line in fault.split("\n", false):
		printerr("error: " + _printable(line))
	quit(2 if fault else 0)


func _read_arguments(arguments: Array) -> String:
	while arguments:
		var word: String = arguments.pop_front()
		if word.begins_with("--") and "=" in word:
			arguments.push_front(word.substr(word.find("=") + 1))
			word = word.get_slice("=", 0)
		if word == "--set" and arguments:
			_settings.append(arguments.pop_front())
		elif word in _numbers and arguments and arguments[0].is_valid_int():
			_numbers[word] = arguments.pop_front().to_int()
		elif word.begins_with("--") or _tree:
			return "cannot read %s; %s" % [word, _USAGE]
		else:
			_tree = word.get_file().trim_suffix(".json")
	return "" if _tree and _numbers["--frames"] >= 0 else _USAGE


func _run() -> String:
	var library := SkulkLibrary.new()
	var plan := library.tree(_tree)
	if not plan:
		return library.fault
	var alone := SkulkAlone.new(plan, _settings, _numbers["--seed"])
	if alone.fault:
		return alone.fault
	for _frame: int in _numbers["--frames"]:
		alone.step()
		for line in alone.trace.lines:
			print(_printable(line))
		for reason in alone.trace.reasons:
			printerr(_printable(reason))
		alone.trace.lines.clear()
		alone.trace.reasons.clear()
	return ""


# Spells out, as Skulk does, what could drive a terminal or pass for another line.
func _printable(text: String) -> String:
	var shown := text
	for found in _unprintable.search_all(text):
		var character := found.get_string()
		var code := character.unicode_at(0)
		var spelled := ("\\x%02x" if code < 256 else "\\u%04x") % code
		shown = shown.replace(character, character.c_escape() if character in "\t\n\r" else spelled)
	return shown
