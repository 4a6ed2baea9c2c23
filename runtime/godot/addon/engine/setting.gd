extends "attachment.gd"
## A decorator that does nothing by itself, and is read by a composite.


func has_lifetime() -> bool:
	return false
