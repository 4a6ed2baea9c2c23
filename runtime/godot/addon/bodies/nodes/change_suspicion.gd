extends "../body_task.gd"
## Raises or calms the agent's suspicion, or puts it at a level of alert, and succeeds at once.

var how := "raise"
var amount := 1.0
var alert_level := ""


func update() -> int:
	var meter := agent.senses.suspicion
	if not meter:
		return fail(agent.id + " has no suspicion meter")
	var wanted := meter.index_named(alert_level if how != "calm" else "")
	if wanted < 0:
		return fail("there is no level of alert called " + alert_level)
	var title := "Change Suspicion" if plan.name == plan.type else plan.name
	if how == "set" or (how == "at_least" and wanted > meter.index):
		meter.set_level(wanted, NAN, title, &"task")
	else:
		meter.change({"raise": amount, "calm": -amount}.get(how, INF), wanted, title, &"task")
	return SUCCESS
