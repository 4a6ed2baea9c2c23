"""A breakpoint in words, and what is wrong with one."""

from behaviours.assets.library import asset_name
from behaviours.assets.problems import quoted
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.expressions.tokens import ExpressionError
from behaviours.trees.states import is_machine, is_transition
from runtime.debugging.breakpoints import (
    NODE_MOMENTS,
    STATE_MOMENTS,
    TICK_MOMENTS,
    Breakpoint,
    On,
    compile_condition,
)
from runtime.debugging.outline import is_node, outline_of, own_id
from runtime.snapshots.event_kinds import event_kinds
from studio.panels.context import Context

_VERBS = {
    "entry": "starts",
    "success": "succeeds",
    "failure": "fails",
    "abort": "is aborted",
    "refusal": "is refused",
    "entering": "is entered",
    "leaving": "is left",
    "before_tick": "is about to be ticked",
    "after_tick": "has been ticked",
}
_OWN_VERBS = {"condition": "refuses", "service": "runs", "transition": "is taken"}


def moments_for(point: Breakpoint, context: Context) -> dict[str, On]:
    """Those that suit the part that it is on, by their names in menus."""
    plan, part = next(iter(_uses(point, context)), (None, None))
    if part and is_transition(part):
        return {"being taken": "entry"}
    is_state = point.on in STATE_MOMENTS or (plan and part and _is_state(plan, part))
    target = context.session.target
    fitting = (on for on in NODE_MOMENTS if is_state or on not in STATE_MOMENTS)
    served = (on for on in fitting if on == point.on or not (target and target.why_not_break(Breakpoint(on))))
    return {moment_words(on): on for on in served}


def moment_words(on: On) -> str:
    if on in TICK_MOMENTS:
        return on.replace("_", " a ")
    return f"{on} the state" if on in STATE_MOMENTS else on


def _is_state(plan: TreePlan, part: PartPlan) -> bool:
    return is_node(part) and is_machine(outline_of(plan).above.get(part.address))


def stimulus_words(context: Context) -> dict[str, str]:
    """For each kind of stimulus that a breakpoint can be on."""
    run = context.session.run
    kinds = run.recording.kinds if run else event_kinds(context.workspace.project)
    stimuli = {name: kind.stimulus for name, kind in kinds.items() if kind.stimulus}
    return {"": "any stimulus"} | {name: one.breakpoint for name, one in stimuli.items() if one.breakpoint}


def subject_words(point: Breakpoint, context: Context) -> str:
    if point.on == "stimulus":
        return stimulus_words(context).get(point.what, point.what).capitalize()
    if point.on == "key":
        return f"{point.what} changes"
    plan, part = next(iter(_uses(point, context)), (None, None))
    name = outline_of(plan).name(part.address) if plan and part else point.what
    verb = _OWN_VERBS.get(part.cls.kind if part else "", _VERBS[point.on])
    return f"{name} {verb} · {asset_name(point.file)}"


def who_words(point: Breakpoint) -> str:
    if point.agent:
        return f"agent {point.agent}"
    return f"every {point.archetype}" if point.archetype else "everyone"


def trouble_with(point: Breakpoint, context: Context) -> str:
    """Why it could never stop in this level, or could not work out its condition."""
    world, uses = context.session.snapshot, _uses(point, context)
    if world is None:
        return ""
    if point.agent and point.agent not in world.ids:
        return f"the level has no agent {quoted(point.agent)}"
    if not uses:
        whom = "no agent here" if who_words(point) == "everyone" else f"no one ({who_words(point)})"
        return f"{whom} has " + {"key": "this key", "stimulus": "a tree"}.get(point.on, "this node")
    if (target := context.session.target) and (why_not := target.why_not_break(point)):
        return why_not
    plan, part = uses[0]
    kind = part.cls.kind if part else "task"
    if part and point.on in STATE_MOMENTS and not _is_state(plan, part):
        return "it is not a state of a machine"
    if (
        point.on in NODE_MOMENTS
        and kind not in ("task", "composite")
        and (kind, point.on) not in (("condition", "refusal"), ("service", "entry"))
        and not (part and is_transition(part) and point.on == "entry")
    ):
        return f"a {kind} has no {point.on}; put it on the node"
    if not point.condition:
        return ""
    for plan, part in uses:
        try:
            compile_condition(point.condition, plan, part, world.project)
        except ExpressionError as error:
            return str(error)
    return ""


def _uses(point: Breakpoint, context: Context) -> list[tuple[TreePlan, PartPlan | None]]:
    """The trees of the agents that it is for, and the parts of those that it is on."""
    run = context.session.run
    world = (run.target.present or run.snapshot) if run else None
    agents = (agent for agent in (world.agents.values() if world else ()) if point.is_for(agent))
    plans = list(dict.fromkeys(agent.spec.plan for agent in agents if agent.spec.plan))
    if point.on not in NODE_MOMENTS:
        has_it = (
            plan
            for plan in plans
            if point.on != "key" or any(spec.name == point.what for spec in plan.keys.values())
        )
        return [(plan, None) for plan in has_it]
    return [
        (plan, part)
        for plan in plans
        for address, part in plan.parts.items()
        if part.file == point.file and own_id(address) == point.what
    ]
