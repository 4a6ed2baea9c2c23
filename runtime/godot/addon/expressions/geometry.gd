extends RefCounted
## Distances and angles that give the same bits as Skulk's. The system's own round in their own way.

const _RADIAN := PI / 180
# Splits a float into two halves whose products are exact.
const _SPLITTER := 134217729.0


## Correctly rounded, as Python's is: the errors of the squares and of their sum correct the root.
static func distance(start: Array, end: Array) -> float:
	var long := maxf(absf(start[0] - end[0]), absf(start[1] - end[1]))
	var short := minf(absf(start[0] - end[0]), absf(start[1] - end[1]))
	var sum := long * long + short * short
	if short == 0 or sum == 0:
		return long
	var lost := (long * long - sum) + short * short + _square_error(long) + _square_error(short)
	var root := sqrt(sum)
	return root + ((sum - root * root) - _square_error(root) + lost) / (2 * root)


static func towards(start: Array, end: Array, metres: float) -> Array:
	var length := distance(start, end)
	var part := metres / length if length else 0.0
	return [start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part]


static func offset(start: Array, degrees: float, metres: float) -> Array:
	var quarter := floori(degrees / 90 + 0.5)
	var x := (degrees - 90 * quarter) * _RADIAN
	var xx := x * x
	var across := _series(
		xx, [1, 2, 24, 720, 40320, 3628800, 479001600, 87178291200, 20922789888000]
	)
	var down := (
		x - x * xx * _series(xx, [6, 120, 5040, 362880, 39916800, 6227020800, 1307674368000])
	)
	if quarter & 1:
		var cosine := across
		across = 0.0 - down
		down = cosine
	if quarter & 2:
		across = 0.0 - across
		down = 0.0 - down
	return [start[0] + metres * across, start[1] + metres * down]


## In degrees, from 0 to 360.
static func bearing(start: Array, end: Array) -> float:
	var dx: float = end[0] - start[0]
	var dy: float = end[1] - start[1]
	if dx == 0 and dy == 0:
		return 0.0
	var angle := _arctangent(minf(absf(dx), absf(dy)) / maxf(absf(dx), absf(dy)))
	if absf(dy) > absf(dx):
		angle = 90 - angle
	if dx < 0:
		angle = 180 - angle
	return fposmod(-angle if dy < 0 else angle, 360)


# Of a slope up to 1. From the nearest multiple of 15°, the series is short.
static func _arctangent(slope: float) -> float:
	var nearest := int(slope >= 0.132) + int(slope >= 0.414) + int(slope >= 0.767)
	var tangent: float = [0.0, 2 - sqrt(3), 1 / sqrt(3), 1.0][nearest]
	var x := (slope - tangent) / (1 + slope * tangent)
	var xx := x * x
	return 15 * nearest + (x - x * xx * _series(xx, [3, 5, 7, 9, 11, 13, 15, 17])) / _RADIAN


# 1/a - xx (1/b - xx (1/c - ...)).
static func _series(xx: float, divisors: Array) -> float:
	var sum := 0.0
	for index in divisors.size():
		sum = 1.0 / divisors[-1 - index] - xx * sum
	return sum


static func _square_error(x: float) -> float:
	var high := x * _SPLITTER - (x * _SPLITTER - x)
	var low := x - high
	return high * high - x * x + 2 * high * low + low * low
