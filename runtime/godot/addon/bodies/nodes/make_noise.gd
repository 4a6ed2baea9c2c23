extends "../body_task.gd"
## Makes a noise where the agent stands, and succeeds at once.

var loudness := 8.0
var noise_kind := "shout"


func update() -> int:
	agent.make_noise(loudness, noise_kind)
	return SUCCESS
