extends "../../engine/rating.gd"
## Under a Random Selector, its node's share of the chances. At 0, or none, the node is left out.

var weight: SkulkExpression


func rate() -> float:
	var value: Variant = value_of(weight)
	return 0.0 if value == null else value
