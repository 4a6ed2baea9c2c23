extends "../../engine/setting.gd"
## Keeps a State Machine in this state for a while, so that it cannot flicker.

var seconds := 0.0
