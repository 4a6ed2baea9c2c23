extends RefCounted
## An agent's own random stream (SplitMix64), which draws the same numbers as Skulk's.

const SkulkBits = preload("bits.gd")
const SkulkBlake2b = preload("blake2b.gd")

## How many numbers it has given. This is all of its state.
var draws := 0

var _seed_text: String
var _origin := 0


func _init(random_seed: int, agent: String) -> void:
	_seed_text = "%d/%s" % [random_seed, agent]


## Uniform in [0, 1).
func random() -> float:
	if _seed_text:  # Hashing is slow, and many agents never roll.
		_origin = SkulkBlake2b.digest(_seed_text.to_utf8_buffer())
		_seed_text = ""
	draws += 1
	var mixed := _origin + draws * -0x61C8864680B583EB
	mixed = (mixed ^ SkulkBits.shifted_right(mixed, 30)) * -0x40A7B892E31B1A47
	mixed = (mixed ^ SkulkBits.shifted_right(mixed, 27)) * -0x6B2FB644ECCEEE15
	mixed ^= SkulkBits.shifted_right(mixed, 31)
	return SkulkBits.shifted_right(mixed, 11) / float(1 << 53)


func uniform(low: float, high: float) -> float:
	return low + (high - low) * random()
