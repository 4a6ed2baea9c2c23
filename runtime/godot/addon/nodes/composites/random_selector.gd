extends "../../engine/ordered_selector.gd"
## Draws an order for its children on entry, by Weight, and then runs as a Selector over that order.


func update() -> int:
	if _current >= 0:
		return super()
	var weights := ratings("Weight", 1.0)
	var effects := mind.effects
	var draws := mind.dice.draws
	# Sorting by a uniform draw to the power of 1/weight is drawing one by one without replacement.
	for index: int in weights:
		weights[index] = log(1 - mind.dice.random()) / weights[index]
	arrange(best_first(weights))
	var result := super()
	if result == FAILURE and mind.effects == effects:
		mind.dice.draws = draws  # All were refused, as in any order. With nothing drawn, it can sleep.
	else:
		mind.effects += 1
	return result
