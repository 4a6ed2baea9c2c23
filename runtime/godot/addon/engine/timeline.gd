extends RefCounted
## The frame that a runner has reached and where its events go, which its keys share.

const SkulkSink = preload("sink.gd")

var frame := 0
var sink: SkulkSink
## The runner's minds, by id.
var minds: Dictionary


## How an error starts: with the node whose code is running, or else with that agent's tree.
func where(agent: String) -> String:
	for mind: Object in minds.values():
		if mind.acting:
			return mind.acting.plan.where() + ": "
	return "trees/%s.json: " % minds[agent].plan.name if agent in minds else ""
