extends "../nodes/composites/selector.gd"
## A selector that chooses its order, from a kind of decorator on its children.

const SkulkRating = preload("rating.gd")

# The children's indexes; those left out are not in it.
var _order := []
var _all_branches: Array[SkulkBranch] = []


func setup() -> void:
	super()
	_all_branches.assign(_branches)
	arrange([])


func deciding_count() -> int:
	return steps.size()


## The next update starts from the first of these.
func arrange(order: Array) -> void:
	_order = order
	_branches.clear()
	for index: int in order:
		_branches.append(_all_branches[index])
	_current = -1
	_mask = 0


## By index, the product of each child's ratings of one type. A child with none gets `unrated`,
## and one that is rated 0 is left out.
func ratings(type: String, unrated: float) -> Dictionary:
	var found := {}
	for index in steps.size():
		var product := 1.0
		var is_rated := false
		for part in steps[index].node.attachments:
			if part is SkulkRating and part.plan.type == type:
				product *= part.measure()
				is_rated = true
		if product > 0:
			found[index] = product if is_rated else unrated
	return found


## The indexes, from the highest number down. Equal numbers keep the file's order.
func best_first(numbers: Dictionary) -> Array:
	var pairs := []
	for index: int in numbers:
		pairs.append([0.0 - numbers[index], index])
	pairs.sort()
	return pairs.map(func(pair: Array) -> int: return pair[1])


func restore(saved: Dictionary) -> void:
	arrange(saved._order)
	super(saved)


func _make_branches_again(old: SkulkPartPlan) -> void:
	var order := new_indexes(_order, old).filter(is_kept)
	setup()
	arrange(order)
