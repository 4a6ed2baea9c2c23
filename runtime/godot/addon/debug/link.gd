extends RefCounted
## One connection, as whole messages. Nothing here waits.

const SkulkForms = preload("forms.gd")
const SkulkPlain = preload("plain.gd")

const HELLO_BYTES := 1 << 10
const REQUEST_BYTES := 4 << 20
const _NEWS_BYTES := 32 << 20
const _PIECE_BYTES := 1 << 16

## The bytes that may wait for a studio to read them.
static var most_backlog := 64 << 20

## Of the next message that it reads.
var limit := HELLO_BYTES
## Why the connection must end, or "".
var trouble := ""

var _peer: StreamPeerTCP
var _inbox := PackedByteArray()
var _unsent: Array[PackedByteArray] = []
var _backlog := 0


func _init(peer: StreamPeerTCP) -> void:
	_peer = peer
	_peer.set_no_delay(true)


## `ready` has the fields that are JSON already.
func put(type: String, fields := {}, ready := {}) -> void:
	if trouble:
		return
	var data := SkulkPlain.text_of({"type": type}.merged(fields), ready).to_utf8_buffer()
	if data.size() > _NEWS_BYTES:
		trouble = 'the message "%s" is over the limit of %d bytes' % [type, _NEWS_BYTES]
	elif _backlog > most_backlog:
		trouble = "the studio fell more than %d MB behind" % (most_backlog >> 20)
	else:
		var framed := PackedByteArray([0, 0, 0, 0])
		framed.encode_u32(0, data.size())
		framed.append_array(data)
		_backlog += framed.size()
		for start in range(0, framed.size(), _PIECE_BYTES):
			_unsent.append(framed.slice(start, start + _PIECE_BYTES))


## Sends as much as the socket takes.
func flush() -> void:
	var done := 0
	while done < _unsent.size() and _is_open():
		var sent: int = _peer.put_partial_data(_unsent[done])[1]
		_backlog -= sent
		if sent < _unsent[done].size():
			_unsent[done] = _unsent[done].slice(sent)
			break
		done += 1
	if done:
		_unsent = _unsent.slice(done)


## The next request, or an empty one if none has come whole. Look at `trouble` next.
func receive() -> Dictionary:
	if trouble or not _fill(4):
		return {}
	var size := _inbox.decode_u32(0)
	if size > limit:
		trouble = "a message of %d bytes is over the limit of %d" % [size, limit]
	if trouble or not _fill(4 + size):
		return {}
	var data := _inbox.slice(4)
	_inbox.clear()
	var json := JSON.new()
	if json.parse(data.get_string_from_utf8()) == OK:
		trouble = SkulkForms.fault_of(json.data)
	else:
		trouble = "a message is not JSON: " + json.get_error_message()
	return {} if trouble else json.data


func close(reason: String) -> void:
	trouble = ""
	put("bye", {"reason": reason.left(1000)})
	flush()
	if _is_open():  # Closing with something unread could lose the last message.
		_peer.get_partial_data(mini(_peer.get_available_bytes(), REQUEST_BYTES))
	_peer.disconnect_from_host()
	trouble = reason


func _fill(size: int) -> bool:
	if _inbox.size() < size and _is_open():
		var count := mini(size - _inbox.size(), _peer.get_available_bytes())
		if count > 0:
			_inbox.append_array(_peer.get_partial_data(count)[1])
	return _inbox.size() >= size


func _is_open() -> bool:
	_peer.poll()
	if _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED:
		return true
	trouble = trouble if trouble else "the studio has gone"
	return false
