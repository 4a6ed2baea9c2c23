extends "../../engine/rating.gd"
## Under a Utility Selector, how much its node is wanted. Several on one node multiply.

var input: SkulkExpression
var curve := []
var shape := "linear"


func rate() -> float:
	var value: Variant = value_of(input)
	if value == null:
		return 0.0
	if not curve:
		return value
	for index in curve.size() - 1:
		var left: Array = curve[index]
		var right: Array = curve[index + 1]
		if left[0] <= value and value < right[0]:
			return (
				left[1] + (right[1] - left[1]) * _shaped((value - left[0]) / (right[0] - left[0]))
			)
	return curve[0][1] if value < curve[0][0] else curve[-1][1]


func _shaped(t: float) -> float:
	match shape:
		"smooth":
			return t * t * (3 - 2 * t)
		"ease_in":
			return t * t
		"ease_out":
			return t * (2 - t)
		"step":
			return 0.0
	return t
