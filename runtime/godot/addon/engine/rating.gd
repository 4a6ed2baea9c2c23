extends "setting.gd"
## A decorator that gives a number by which the selector above its node orders its children.


## 0 leaves the node out.
func rate() -> float:
	return 0.0


## A float, or null.
func value_of(expression: SkulkExpression) -> Variant:
	if expression.polled or expression.random:
		mind.effects += 1
	var value: Variant = expression.run.call(mind)
	return null if value == null else float(value)
