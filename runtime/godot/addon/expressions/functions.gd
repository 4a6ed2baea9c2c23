extends RefCounted
## The language's own functions. None is called with null.

const SkulkClock = preload("../engine/clock.gd")
const SkulkMind = preload("../engine/mind.gd")
const SkulkValues = preload("../keys/values.gd")
const SkulkArithmetic = preload("arithmetic.gd")
const SkulkGeometry = preload("geometry.gd")


## Gives a function of the mind and the list of arguments.
static func named(name: String) -> Callable:
	var functions := {
		"abs": func(_mind: SkulkMind, a: Array) -> Variant: return abs(a[0]),
		"min": func(_mind: SkulkMind, a: Array) -> Variant: return min(a[0], a[1]),
		"max": func(_mind: SkulkMind, a: Array) -> Variant: return max(a[0], a[1]),
		"clamp": func(_mind: SkulkMind, a: Array) -> Variant: return min(max(a[0], a[1]), a[2]),
		"round": func(_mind: SkulkMind, a: Array) -> Variant: return _floor(a[0] + 0.5),
		"floor": func(_mind: SkulkMind, a: Array) -> Variant: return _floor(a[0]),
		"ceil": func(_mind: SkulkMind, a: Array) -> Variant: return -_floor(-a[0]),
		"sqrt": func(_mind: SkulkMind, a: Array) -> float: return sqrt(a[0]),
		"near":
		func(_mind: SkulkMind, a: Array) -> bool: return absf(a[0] - a[1]) <= 1.0 / (1 << 23),
		"random": func(mind: SkulkMind, a: Array) -> float: return mind.dice.uniform(a[0], a[1]),
		"time": _time,
		"point": func(_mind: SkulkMind, a: Array) -> Array: return [float(a[0]), float(a[1])],
		"position": func(_mind: SkulkMind, a: Array) -> Array: return a[0],
		"x": func(_mind: SkulkMind, a: Array) -> float: return a[0][0],
		"y": func(_mind: SkulkMind, a: Array) -> float: return a[0][1],
		"distance": _with_arguments.bind(SkulkGeometry.distance),
		"bearing": _with_arguments.bind(SkulkGeometry.bearing),
		"towards": _with_arguments.bind(SkulkGeometry.towards),
		"offset": _with_arguments.bind(SkulkGeometry.offset),
		"len": func(_mind: SkulkMind, a: Array) -> int: return a[0].size(),
		"append": func(_mind: SkulkMind, a: Array) -> Array: return a[0] + [a[1]],
		"without": _with_arguments.bind(_without),
	}
	return functions[name]


static func _with_arguments(_mind: SkulkMind, arguments: Array, function: Callable) -> Variant:
	return function.callv(arguments)


static func _floor(number: Variant) -> Variant:
	return number if number is int else SkulkArithmetic.whole(floorf(number))


static func _time(mind: SkulkMind, _arguments: Array) -> float:
	return float(mind.frame) / SkulkClock.FRAMES_A_SECOND


static func _without(items: Array, item: Variant) -> Array:
	return items.filter(func(one: Variant) -> bool: return not SkulkValues.equal(one, item))
