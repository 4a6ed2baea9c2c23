extends "setting.gd"
## A decorator that gives a number by which the selector above its node orders its children.

var _latest := -1.0


## 0 leaves the node out.
func rate() -> float:
	return 0.0


## Its rating, which is at least 0.
func measure() -> float:
	var rating := maxf(0.0, rate())
	if mind.traced and rating != _latest:
		mind.explain(&"note", plan.address, ["latest", rating])
	_latest = rating
	return rating


## A float, or null.
func value_of(expression: SkulkExpression) -> Variant:
	if expression.polled or expression.random:
		mind.effects += 1
	var value: Variant = expression.run.call(mind)
	return null if value == null else float(value)
