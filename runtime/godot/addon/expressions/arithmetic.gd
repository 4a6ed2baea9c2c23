extends RefCounted
## Sums of numbers and points. Any with null is null, and so is a division by 0.

const SkulkValues = preload("../keys/values.gd")

## Whole numbers past this go on as floats, where Python's would stay exact.
const LARGEST_WHOLE := 9e18


static func apply(op: StringName, a: Variant, b: Variant) -> Variant:
	if a == null or b == null:
		return null
	if a is Array or b is Array:
		var x: Variant = apply(op, a[0] if a is Array else a, b[0] if b is Array else b)
		var y: Variant = apply(op, a[1] if a is Array else a, b[1] if b is Array else b)
		return null if x == null or y == null else [x, y]
	if op == &"/" or op == &"%":
		return null if b == 0 else SkulkValues.sane(_divide(op, a, b))
	var result: Variant = _combine(op, float(a), float(b))
	if a is int and b is int and absf(result) < LARGEST_WHOLE:
		return _combine(op, a, b)
	return SkulkValues.sane(result)


## A float that has no fraction, as an int if it fits one.
static func whole(number: float) -> Variant:
	if absf(number) < LARGEST_WHOLE:
		return int(number)
	return number


static func _combine(op: StringName, a: Variant, b: Variant) -> Variant:
	if op == &"+":
		return a + b
	return a - b if op == &"-" else a * b


# Division keeps its fraction, and a remainder has the sign of the divisor.
static func _divide(op: StringName, a: Variant, b: Variant) -> Variant:
	if op == &"/":
		return float(a) / float(b)
	if a is int and b is int:
		return posmod(a, b)
	return fposmod(a, b)
