extends Node
## A game's end of the attach protocol, made by `SkulkRunner.listen`. It serves the latest studio.
##
## It has no thread. All its work is done between frames, and only a pause makes it wait.

## Emitted when a studio has gone, or a connection has been turned away.
signal detached(reason: String)

const SkulkRunner = preload("../runner.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkLink = preload("link.gd")
const SkulkServing = preload("serving.gd")
const SkulkSources = preload("sources.gd")
const SkulkView = preload("view.gd")

const _SHORTEST_TOKEN := 16
const _HELLO_MSEC := 5000
const _MOST_STRANGERS := 8
const _PAUSED_MSEC := 4
const _ENDED := "the game has ended"

var port: int:
	get:
		return _server.get_local_port()
var is_attached: bool:
	get:
		return _studio != null
var view: SkulkView

var _runner: SkulkRunner
var _server := TCPServer.new()
var _token: String
var _sources: SkulkSources
# Those yet to say hello, each with when it must have.
var _strangers: Dictionary[SkulkLink, int] = {}
var _studio: SkulkServing
var _is_in_frame := false


func _init(runner: SkulkRunner) -> void:
	_runner = runner
	view = SkulkView.new(runner)
	process_mode = Node.PROCESS_MODE_ALWAYS


# So that a game whose trees stand still, as in a menu, stays in reach.
func _process(_delta: float) -> void:
	poll()


## Returns why it cannot, or "".
func open(at_port: int, host: String, token: String) -> String:
	if _server.is_listening():
		return "it is listening already"
	if at_port < 0 or at_port > 65535 or not host.is_valid_ip_address():
		return "expected an IP address, and a port from 0 to 65535"
	var is_loopback := host == "::1" or (host.begins_with("127.") and ":" not in host)
	if not is_loopback and token.length() < _SHORTEST_TOKEN:
		return "other machines could attach, so it needs a token of %d characters" % _SHORTEST_TOKEN
	_token = token
	_sources = SkulkSources.new(_runner.library.folder)
	if _sources.fault:
		return _sources.fault
	var error := _server.listen(at_port, host)
	return error_string(error) if error else ""


## Sends what the socket takes of what is left, and stops listening.
func close() -> void:
	if _studio and not _is_in_frame:
		_studio.reporting.send()
	_let_go(_ENDED)
	for link: SkulkLink in _strangers.keys():
		_turn_away(link, _ENDED)
	_server.stop()


## Answers the studio without running a frame. Returns whether the next frame must wait.
func poll() -> bool:
	if _is_in_frame:
		return false
	_look()
	var studio := _studio
	if not studio:
		return false
	var must_wait := studio.serve()
	if studio == _studio and studio.link.trouble:
		_let_go(studio.link.trouble)
	return must_wait


## For the runner, as are the rest. It returns once the frame may run.
func start_frame() -> void:
	while poll():
		OS.delay_msec(_PAUSED_MSEC)
		DisplayServer.force_process_and_drop_events()  # Or the window is said not to respond.
	_is_in_frame = true
	if _studio:
		_studio.reporting.start_frame()


func end_frame() -> void:
	_is_in_frame = false
	if _studio:
		_studio.reporting.end_frame()


func note_added(mind: SkulkMind) -> void:
	if _studio:
		_studio.reporting.add(mind)


func note_removed(mind: SkulkMind) -> void:
	if _studio:
		_studio.reporting.remove(mind)


## The next `poll` starts a new run.
func note_restored() -> void:
	if _studio:
		_studio.stop_recording()


func _look() -> void:
	var now := Time.get_ticks_msec()
	for _count in _MOST_STRANGERS:
		if not _server.is_connection_available():
			break
		var peer := _server.take_connection()
		if peer:
			_strangers[SkulkLink.new(peer)] = now + _HELLO_MSEC
	for link: SkulkLink in _strangers.keys():
		var hello := link.receive()
		var fault := _fault_of(hello) if hello else link.trouble
		if fault:
			_turn_away(link, fault)
		elif hello:
			_strangers.erase(link)
			_let_go("another studio has attached")
			_studio = SkulkServing.new(link, _runner, _sources, view)
		elif now > _strangers[link]:
			_turn_away(link, 'no "hello" came within 5 s')
		elif _strangers.size() > _MOST_STRANGERS:
			_turn_away(link, "too many are waiting to say hello")


func _fault_of(hello: Dictionary) -> String:
	if hello.type != "hello":
		return 'the first message must be "hello"'
	if hello.protocol > SkulkServing.PROTOCOL:
		return (
			"protocol %d is newer than this game speaks; export the project again" % hello.protocol
		)
	var given: String = hello.get("token", "")
	if (
		_token
		and not Crypto.new().constant_time_compare(_token.sha256_buffer(), given.sha256_buffer())
	):
		return "the token is wrong" if given else "the game needs a token"
	return ""


func _turn_away(link: SkulkLink, reason: String) -> void:
	_strangers.erase(link)
	link.close(reason)
	detached.emit(reason)


func _let_go(reason: String) -> void:
	var studio := _studio
	_studio = null
	if studio:
		studio.stop_recording()
		studio.link.close(reason)
		detached.emit(reason)
