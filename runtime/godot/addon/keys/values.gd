extends RefCounted
## Comparisons of keys' values. A point is an array of two floats, since a Vector2 has only 32 bits.

## Arithmetic past this gives null, so that nothing downstream meets an infinity.
const HUGE := 1e100


static func is_number(value: Variant) -> bool:
	return value is int or value is float


## Whether one could replace the other with no change. 1 is 1.0, and NaN is NaN.
static func same(a: Variant, b: Variant) -> bool:
	if typeof(a) != typeof(b):
		return is_number(a) and is_number(b) and a == b
	if a is not Array:
		return a == b or (a is float and is_nan(a) and is_nan(b))
	if a.size() != b.size():
		return false
	for index: int in a.size():
		if not same(a[index], b[index]):
			return false
	return true


## As `same`, but NaN equals nothing.
static func equal(a: Variant, b: Variant) -> bool:
	return same(a, b) and not (a is float and is_nan(a))


static func contains(items: Array, item: Variant) -> bool:
	for one: Variant in items:
		if same(one, item):
			return true
	return false


## Null in place of NaN or an overflow.
static func sane(value: Variant) -> Variant:
	return null if value is float and not absf(value) < HUGE else value


## `choices` are those of an enum, which is unset at its first.
static func is_set(value: Variant, choices: Array) -> bool:
	if choices:
		return value != null and value != choices[0]
	return true if value else false


## Makes one of Key Test's tests. An enum is ordered as its `choices` are listed.
static func passes(held: Variant, test: String, value: Variant, choices: Array) -> bool:
	match test:
		"set", "unset":
			return is_set(held, choices) == (test == "set")
		"==", "!=":
			return equal(held, value) == (test == "==")
	if choices:
		var first := choices.find(held)
		var second := choices.find(value)
		return first >= 0 and second >= 0 and _ordered(first, test, second)
	return is_number(held) and is_number(value) and _ordered(held, test, value)


## Whether it holds no object, and so can be saved.
static func is_plain(value: Variant) -> bool:
	if value is Array:
		return value.get_typed_builtin() != TYPE_OBJECT and value.all(is_plain)
	if value is Dictionary:
		var holds_objects: bool = value.get_typed_value_builtin() == TYPE_OBJECT
		return not holds_objects and is_plain(value.keys()) and is_plain(value.values())
	return not (
		value is Callable or value is Signal or value is RID or typeof(value) == TYPE_OBJECT
	)


static func _ordered(a: Variant, test: String, b: Variant) -> bool:
	match test:
		"<":
			return a < b
		"<=":
			return a <= b
		">":
			return a > b
	return a >= b
