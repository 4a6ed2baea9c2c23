"""Events in a designer's words."""

from typing import Any

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.engine.mind import Mind
from behaviours.keys.types import shown
from runtime.world.world import World

# The words and colour of each kind of event. `{it}` is the event's subject.
_KINDS = {
    "start": ("{it} starts", "text"),
    "success": ("{it} succeeds", "success"),
    "failure": ("{it} fails", "failure"),
    "abort": ("{it} is aborted", "failure"),
    "refuse": ("{it} refuses", "dim"),
    "allow": ("{it} now allows it", "accent"),
    "preempt": ("{it} takes over", "running"),
    "interrupt": ("{it} {detail}", "running"),
    "tick": ("{it} runs", "service"),
    "write": ("{it} ← {detail}", "accent"),
    "skip": ("{it} has no item to run for, and ends in {detail}", "dim"),
    "fire": ("{it} fires, with {detail}", "accent"),
    "consume": ("uses up {it}", "accent"),
    "outscore": ("{it} takes over with a score of {detail}", "running"),
    "fault": ("{it} raised an error", "failure"),
    "saw": ("sees {it}", "running"),
    "lost": ("loses sight of {it}", "running"),
    "arrived": ("arrives", "dim"),
    "turned": ("has turned", "dim"),
    "gave_up": ("gives up", "failure"),
    "displace": ("{it} loses the {detail} channel", "running"),
    "spawn": ("enters the world", "dim"),
    "gone": ("leaves the world", "dim"),
    "command": ("is given the command {it}", "dim"),
    "reject": ("the command {it} is rejected", "failure"),
    "revise": ("{it} is edited", "task"),
    "edit": ("takes up an edit to {it}", "task"),
}
_ABOUT_A_PART = (
    "outscore",
    "skip",
    "fault",
    "start",
    "success",
    "failure",
    "abort",
    "refuse",
    "allow",
    "preempt",
    "interrupt",
    "tick",
    "displace",
)
_GIVES_A_REASON = ("fault", "failure", "refuse", "gave_up", "reject")


def sentence(event: Event, world: World) -> tuple[str, str]:
    """What happened, and the name of a theme colour for it."""
    template, role = _KINDS.get(event.kind, (f"{event.kind} {{it}}", "dim"))
    agent = world.agents.get(event.agent)
    if event.kind == "write" and "@" in event.subject:
        return f"{key_title(event.subject)} ← {hidden_value(event.subject, event.detail, event.frame)}", role
    named = event.kind in _ABOUT_A_PART and agent and agent.mind
    it = _part_name(agent.mind, event.subject) if named and agent and agent.mind else event.subject
    it = key_title(it) if event.kind in ("write", "fire", "consume") else it
    text = template.format(it=it, detail=shown(event.detail))
    return f"{text}: {event.detail}" if event.kind in _GIVES_A_REASON and event.detail else text, role


def key_title(label: str) -> str:
    """A key's own name first, since the end of a long label gets cut off."""
    if "@" in label:
        purpose, _, group = label.split("@", 2)
        return f"{group} {purpose}"
    use, _, name = label.rpartition("/")
    return f"{name} in {use}" if use and use not in ("team", "world") else name


def hidden_value(label: str, value: Any, frame: int) -> str:
    """What a shared cooldown or a group of claims holds."""
    if label.startswith("cooldown"):
        return f"{(value - frame) / FRAMES_A_SECOND:.1f} s left" if value > frame else "ready"
    return ", ".join(agent for agent, _, _ in value) or "free"


def cause_of(event: Event, world: World) -> str:
    """The event that led to it, unless that is only the node's own start."""
    cause = None if event.cause is None else world.log.get(event.cause)
    if cause is None or (cause.kind, cause.subject) == ("start", event.subject):
        return ""
    return f"{cause.agent + ' ' if cause.agent not in (event.agent, '') else ''}{sentence(cause, world)[0]}"


def _part_name(mind: Mind, address: str) -> str:
    part = mind.plan.parts.get(address)
    if part is None:
        return address
    name = part.cls.title() if part.name == part.cls.__name__ else part.name
    if part.cls.kind in ("task", "composite"):
        return name
    owner = next(node for node in mind.plan.parts.values() if part in (*node.decorators, *node.services))
    return f"{name} on {_part_name(mind, owner.address)}"
