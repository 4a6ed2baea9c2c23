"""Puts together what the Why panel and `skulk explain` say about an agent at a moment."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from behaviours.engine.plan import PartPlan
from behaviours.engine.selecting import SelectorBase
from behaviours.trace.faults import Raised
from behaviours.trace.trace import Moment
from behaviours.trees.states import is_machine, is_transition
from runtime.debugging.event_index import EventIndex
from runtime.debugging.mistakes import RAISED, Mistake
from runtime.debugging.outline import outline_of, phrase
from runtime.debugging.sentences import told
from runtime.debugging.transitions import states_round
from runtime.debugging.tree_snapshots import TreeSnapshot
from runtime.debugging.why.branches import Branches
from runtime.debugging.why.causes import ENDS, Causes
from runtime.debugging.why.explainer import RECENT, explainers_of
from runtime.debugging.why.lines import Line, Section, beneath
from runtime.debugging.why.statuses import Statuses

_MOST_TASKS, _MOST_BRANCHES = 3, 6


def explain(
    event_index: EventIndex,
    agent: str,
    moment: Moment,
    node: str = "",
    entity: str = "",
    mistakes: Iterable[Mistake] = (),
) -> list[Section]:
    """`node` is the address of a branch to ask about, and `entity` the id of something to notice."""
    if agent not in event_index.snapshot_at(moment).agents:
        return [_absence(event_index, agent, moment)]
    if event_index.recording.has_statuses_only and (tree := event_index.tree_snapshot(agent, moment)):
        return Statuses(event_index, tree).sections(node)
    explainers, sections = explainers_of(event_index), list[Section]()
    if entity:
        sections += [one for explainer in explainers for one in explainer.about_entity(agent, entity, moment)]
    sections += _raised(event_index, agent, moment)
    watcher = event_index.snapshot_at(moment).agents[agent]
    if watcher.is_waiting_its_turn:
        line = Line("others stand between it and its target.", place=watcher.at)
        sections.append(Section("Waiting its turn, because", [line]))
    own = [one for one in mistakes if one.event.agent == agent and one.event.number < moment.event]
    if own := [one for one in own if one.kind != RAISED]:
        lines = [Line(one.text, one.event, one.part, is_mistake=True) for one in own[-3:]]
        sections.append(Section("Warning", lines))
    if snapshot := event_index.tree_snapshot(agent, moment):
        sections += _tree(event_index, snapshot, node)
    elif event_index.events_of(agent).latest(("start",), moment.event) and not watcher.world.is_complete:
        sections.append(Section(f"{agent}'s tree cannot be read by this install.", []))
    else:
        sections.append(Section(f"{agent} has no tree.", []))
    sections += [one for explainer in explainers for one in explainer.sections(agent, moment, entity)]
    return [*_rerun(event_index, moment, sections), *sections]


def _rerun(event_index: EventIndex, moment: Moment, sections: list[Section]) -> Iterator[Section]:
    """The recorded frames before a resume point may not be the ones that led to what followed it."""
    if diverged := event_index.recording.divergence_before(moment.frame):
        cited = [line.event.frame for section in sections for line in section.lines if line.event]
        if moment.frame < diverged.frame + RECENT or min(cited, default=moment.frame) < diverged.frame:
            text = f"It was resumed here, and frame {diverged.subject} ran differently on the way. "
            text += (
                "What is said of earlier frames is as they were recorded, and may not be what led to this."
            )
            yield Section("Warning", [Line(text, diverged, is_mistake=True)])


def _tree(event_index: EventIndex, snapshot: TreeSnapshot, address: str) -> Iterator[Section]:
    outline, root, agent, moment = outline_of(snapshot.plan), snapshot.plan.root, snapshot.id, snapshot.moment
    running, suspended = list(snapshot.running()), snapshot.suspended
    tips = [node for node in running if not any(child in running for child in node.children)][:_MOST_TASKS]
    asked = outline.node_of(snapshot.plan.parts[address]) if address in snapshot.plan.parts else None
    passed = [
        earlier
        for tip in tips
        for parent, node in pairwise(outline.line_to(tip))
        if issubclass(parent.cls, SelectorBase)
        for earlier in parent.children[: parent.children.index(node)]
    ]
    if suspended:
        stop = event_index.events_of(agent).latest(("possess", "suspend"), moment.event)
        if stop and stop.kind == "suspend":
            yield Section(f"{agent}'s tree is stopped, because", Causes(event_index, agent).trace(stop))
        else:
            yield Section(f"{agent} is possessed, so its tree is stopped.", [])
        return

    def not_running(node: PartPlan, causes: Causes) -> Section:
        return Section(f"Not running {node.title}, because", Branches(causes, snapshot).why_not_running(node))

    if address in snapshot.plan.parts and is_transition(transition := snapshot.plan.parts[address]):
        yield from _about_transition(Causes(event_index, agent), snapshot, transition)
        asked = None
    if asked and asked not in running:
        yield not_running(asked, Causes(event_index, agent))
    causes = Causes(event_index, agent)
    leaving, staying = [], []
    for machine, current in snapshot.states()[:_MOST_BRANCHES]:
        branches = Branches(causes, snapshot)
        if not (lines := branches.why_leaving(machine)):
            staying.append(branches.stay_of(machine))
        elif lines[0].event not in leaving:  # A way out leaves several states.
            leaving.append(lines[0].event)
            yield Section(f"Leaving {outline.name(current)}, because", lines)
    for tip in tips:
        line = outline.line_to(tip)
        settings = f" ({words})" if (words := phrase(tip)) else ""
        branch = f" in {line[1].title}" if len(line) > 2 else ""
        for _, state in states_round(tip, outline):
            branch = f" in {state.title}" if state is not tip else branch
        title = f"Running {tip.title}{settings}{branch}"
        if is_machine(tip) and (current := snapshot.state_in(tip)):
            title = f"Running nothing in {outline.name(current)}"
        yield Section(f"{title}, because", Branches(causes, snapshot).why_running(tip))
    for stay in filter(None, staying):
        lines = Branches(causes, snapshot).why_staying(stay)
        yield Section(f"Still in {outline.name(stay.state.address)}, because", lines)
    if not tips and snapshot.status_of(root).outcome:
        lines = Branches(causes, snapshot).why_not_running(root)
        yield Section(
            "Running nothing, because", [*lines, Line("The root is tried again in the next frame.")]
        )
        passed = (
            list(root.children)
            if issubclass(root.cls, SelectorBase) and snapshot.status_of(root).outcome == "failure"
            else []
        )
    elif not tips:
        yield Section("Its tree has not started yet.", [])
    for node in [node for node in dict.fromkeys(passed) if node is not asked][:_MOST_BRANCHES]:
        yield not_running(node, causes)
    agent_events = event_index.events_of(agent)
    recent = agent_events.between(event_index.recording.first_in(moment.frame - RECENT), moment.event)
    failure = next((one for one in recent[::-1] if one.kind == "failure" and one.detail), None)
    is_latest = failure and agent_events.latest(ENDS, moment.event, failure.subject) == failure
    if is_latest and causes.trace(failure, 1):  # It has not been told of above, though its causes may have.
        yield Section("Its latest failure", Causes(event_index, agent).trace(failure, 4))


def _about_transition(causes: Causes, snapshot: TreeSnapshot, transition: PartPlan) -> Iterator[Section]:
    name, agent_events = (
        outline_of(snapshot.plan).name(transition.address),
        causes.event_index.events_of(snapshot.id),
    )
    taken = agent_events.latest(("transition",), snapshot.moment.event, transition.address)
    last = [Section(f"{name} was last taken", causes.trace(taken))] if taken else []
    lines = Branches(causes, snapshot).why_not_taken(transition)
    if not (taken and lines[0].event == taken):
        yield Section(f"Not taking {name}{' now' if taken else ''}, because", lines)
    yield from last


def _raised(event_index: EventIndex, agent: str, moment: Moment) -> Iterator[Section]:
    """The latest exception in the project's own Python, with its calls."""
    recent = event_index.events_of(agent).between(
        event_index.recording.first_in(moment.frame - RECENT), moment.event
    )
    fault = next((one for one in reversed(recent) if one.kind == "fault"), None)
    if fault and (found := event_index.part(fault)):
        raised = Raised.of(fault)
        calls = [Line(text.strip(), depth=1 + text.startswith(" ")) for text in raised.calls.splitlines()]
        yield Section(
            f"{found[1].title} raised an error",
            [Line(f"{raised}.", fault, found[1], is_mistake=True), *calls],
        )


def _absence(event_index: EventIndex, agent: str, moment: Moment) -> Section:
    agent_events = event_index.events_of(agent)
    if (found := event_index.snapshot_at(moment).out_of_play.get(agent)) and (out := found.out_of_play):
        why = (line for one in explainers_of(event_index) for line in one.why_out_of_play(agent, moment))
        return Section(f"{agent} is {out.state}, so it senses and does nothing.", list(why))
    ends = (explainer.end_of(agent, moment) for explainer in explainers_of(event_index))
    came = agent_events.latest(("spawn",), moment.event)  # It may have died before that, and been put back.
    ends = (one for one in ends if one and not (came and one.number < came.number))
    end = next(ends, None) or agent_events.latest(("gone",), moment.event)
    if end:
        lines = [Line(f"It {told(end, event_index)[0]}.", end)]
    else:
        own = agent_events.back_from(event_index.recording.latest.event, agent, ("spawn",))
        lines = [Line("It enters the world.", one) for one in own][::-1]
    if end and (cause := event_index.recording.event(end.cause)) and cause.kind == "start":  # A task's doing.
        lines += beneath(Causes(event_index, agent).trace(cause, 3))
    return Section(f"{agent} is not in the world at frame {moment.frame:,}.", lines)
