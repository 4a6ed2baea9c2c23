extends Node
## Bakes its navigation region at the start, so that a wall can be moved with no other step.


func _ready() -> void:
	call(
		&"bake_navigation_polygon" if is_class("NavigationRegion2D") else &"bake_navigation_mesh",
		false
	)
