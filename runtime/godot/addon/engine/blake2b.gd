extends RefCounted
## BLAKE2b with a digest of 8 bytes (RFC 7693). It seeds an agent's dice, and Godot lacks it.

const SkulkBits = preload("bits.gd")

const _BLOCK := 128
const _START := [
	0x6A09E667F3BCC908,
	-0x4498517A7B3558C5,
	0x3C6EF372FE94F82B,
	-0x5AB00AC5A0E2C90F,
	0x510E527FADE682D1,
	-0x64FA9773D4C193E1,
	0x1F83D9ABFB41BD6B,
	0x5BE0CD19137E2179,
]
# Each round's order of the block's words, in hexadecimal digits.
const _ORDERS := [
	"0123456789abcdef",
	"ea489fd61c02b753",
	"b8c052fdae367194",
	"7931dcbe265a40f8",
	"905724afe1bc683d",
	"2c6a0b834d75fe19",
	"c51fed4a0763928b",
	"db7ec13950f4862a",
	"6fe9b308c2d714a5",
	"a2847615fb9e3cd0",
]


## The digest as a big-endian number.
static func digest(bytes: PackedByteArray) -> int:
	var state := PackedInt64Array(_START)
	state[0] ^= 0x01010008
	for start in range(0, maxi(1, bytes.size()), _BLOCK):
		var block := bytes.slice(start, start + _BLOCK)
		var count := start + block.size()
		block.resize(_BLOCK)
		_compress(state, block.to_int64_array(), count, count == bytes.size())
	var result := state.to_byte_array().slice(0, 8)
	result.reverse()
	return result.decode_s64(0)


static func _compress(
	state: PackedInt64Array, words: PackedInt64Array, count: int, last: bool
) -> void:
	var work := state + PackedInt64Array(_START)
	work[12] ^= count
	if last:
		work[14] = ~work[14]
	for turn in 12:
		var order: PackedByteArray = _ORDERS[turn % 10].hex_decode()
		for index in 8:
			_mix(work, index & 3, index >> 2, words[order[index] >> 4], words[order[index] & 15])
	for index in 8:
		state[index] ^= work[index] ^ work[index + 8]


# Mixes a column of the 4 × 4 words or, with a slant of 1, a diagonal.
static func _mix(work: PackedInt64Array, a: int, slant: int, x: int, y: int) -> void:
	var b := 4 + (a + slant & 3)
	var c := 8 + (a + 2 * slant & 3)
	var d := 12 + (a + 3 * slant & 3)
	work[a] += work[b] + x
	work[d] = SkulkBits.rotated_right(work[d] ^ work[a], 32)
	work[c] += work[d]
	work[b] = SkulkBits.rotated_right(work[b] ^ work[c], 24)
	work[a] += work[b] + y
	work[d] = SkulkBits.rotated_right(work[d] ^ work[a], 16)
	work[c] += work[d]
	work[b] = SkulkBits.rotated_right(work[b] ^ work[c], 63)
