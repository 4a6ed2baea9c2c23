extends "../../engine/setting.gd"
## Marks a state as one that no From Any State transition leads out of.
