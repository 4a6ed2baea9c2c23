extends RefCounted
## Unsigned 64-bit arithmetic on GDScript's signed integers, which it does not shift when negative.

const _LOW_63 := 0x7FFFFFFFFFFFFFFF


static func shifted_right(word: int, places: int) -> int:
	return (word & _LOW_63) >> places | int(word < 0) << (63 - places)


static func rotated_right(word: int, places: int) -> int:
	return (word & _LOW_63) >> places | int(word < 0) << (63 - places) | word * (1 << (64 - places))
