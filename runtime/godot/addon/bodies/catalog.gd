extends RefCounted
## The node types that need a body, by the names that trees use.

const SCRIPTS := {
	"CanSee": preload("nodes/can_see.gd"),
	"ChangeSuspicion": preload("nodes/change_suspicion.gd"),
	"Flee": preload("nodes/flee.gd"),
	"HasPath": preload("nodes/has_path.gd"),
	"HoldFocus": preload("nodes/hold_focus.gd"),
	"InCone": preload("nodes/in_cone.gd"),
	"IsNear": preload("nodes/is_near.gd"),
	"KeepDistance": preload("nodes/keep_distance.gd"),
	"LookAround": preload("nodes/look_around.gd"),
	"MakeNoise": preload("nodes/make_noise.gd"),
	"MoveDirectly": preload("nodes/move_directly.gd"),
	"MoveTo": preload("nodes/move_to.gd"),
	"NextWaypoint": preload("nodes/next_waypoint.gd"),
	"TellTeam": preload("nodes/tell_team.gd"),
	"TrackDistance": preload("nodes/track_distance.gd"),
	"TurnTo": preload("nodes/turn_to.gd"),
	"WalkPatrol": preload("nodes/walk_patrol.gd"),
	"Wander": preload("nodes/wander.gd"),
}
