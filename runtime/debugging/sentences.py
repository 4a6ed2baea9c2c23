"""Events in a designer's words."""

from typing import Any

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.keys.types import shown
from runtime.debugging.archive import Archive
from runtime.debugging.faults import Raised
from runtime.queries.findings import Findings

# The words, colour and group of each kind of event. `{it}` is the event's subject.
_KINDS = {
    "start": ("{it} starts", "text", "nodes"),
    "success": ("{it} succeeds", "success", "nodes"),
    "failure": ("{it} fails", "failure", "nodes"),
    "abort": ("{it} is aborted", "failure", "nodes"),
    "halt": ("{it} is aborted between passes", "failure", "nodes"),
    "refuse": ("{it} refuses", "dim", "nodes"),
    "allow": ("{it} now allows it", "accent", "nodes"),
    "preempt": ("{it} takes over", "running", "nodes"),
    "interrupt": ("{it} {detail}", "running", "nodes"),
    "tick": ("{it} runs", "service", "nodes"),
    "skip": ("{it} has no item to run for, and ends in {detail}", "dim", "nodes"),
    "outscore": ("{it} takes over with a score of {detail}", "running", "nodes"),
    "fault": ("{it} raised an error: {detail}", "failure", "nodes"),
    "displace": ("{it} loses the {detail} channel", "running", "nodes"),
    "query": ("{it}: {detail}", "accent", "nodes"),
    "write": ("{it} ← {detail}", "accent", "keys"),
    "fire": ("{it} fires, with {detail}", "accent", "keys"),
    "consume": ("uses up {it}", "accent", "keys"),
    "saw": ("sees {it}", "running", "senses"),
    "lost": ("loses sight of {it}", "running", "senses"),
    "heard": ("hears the {it} at {detail}", "running", "senses"),
    "drowned": ("misses the {it} at {detail} under a louder noise", "dim", "senses"),
    "felt": ("feels harm from {detail}", "running", "senses"),
    "touched": ("touches {it}", "running", "senses"),
    "parted": ("stops touching {it}", "dim", "senses"),
    "told": ("is told by {it} of {detail}", "running", "senses"),
    "predicted": ("guesses that {it} is making for {detail}", "running", "senses"),
    "forgot": ("forgets {it}", "dim", "senses"),
    "mood": ("becomes {it}", "running", "senses"),
    "noise": ("a noise is made: {it}", "dim", "senses"),
    "report": ("{it} tells its team", "dim", "senses"),
    "wind_up": ("winds up {it}", "dim", "combat"),
    "reel": ("is {it}", "running", "combat"),
    "used": ("uses {it}", "task", "combat"),
    "reloaded": ("has reloaded {it}", "dim", "combat"),
    "hurt": ("loses {detail} health", "failure", "combat"),
    "healed": ("gains {detail} health", "success", "combat"),
    "marked": ("is marked by {it}", "running", "combat"),
    "died": ("is killed by {it}", "failure", "combat"),
    "took": ("picks up {it}", "success", "combat"),
    "gait": ("changes its gait to {it}", "dim", "moves"),
    "leap": ("{it}", "dim", "moves"),
    "teleport": ("{it} teleports", "dim", "moves"),
    "mission": ("the mission {it} is {detail}", "success", "commands"),
    "round": ("round {detail} is won by {it}", "success", "commands"),
    "afflicted": ("gains the status {it}", "running", "combat"),
    "relieved": ("loses the status {it}", "dim", "combat"),
    "shrugged": ("shrugs off {it}", "dim", "combat"),
    "summon": ("{it} is summoned or dismissed", "dim", "combat"),
    "level_up": ("{it} gains a level", "success", "combat"),
    "drop": ("{it} is dropped", "dim", "combat"),
    "loot": ("{it} is picked up", "success", "combat"),
    "shatter": ("a tile is broken", "dim", "combat"),
    "door": ("the door {it} {detail}", "dim", "moves"),
    "order": ("gets the order: {it} {detail}", "task", "commands"),
    "outcome": ("the game is {it}", "running", "commands"),
    "arrived": ("arrives", "dim", "moves"),
    "turned": ("has turned", "dim", "moves"),
    "gave_up": ("gives up", "failure", "moves"),
    "spawn": ("enters the world", "dim", "commands"),
    "gone": ("leaves the world", "dim", "commands"),
    "possess": ("is {detail}", "task", "commands"),
    "command": ("the command {it} is given", "dim", "commands"),
    "sent": ("a node sends the command {it}", "task", "commands"),
    "reject": ("the command {it} is rejected", "failure", "commands"),
    "revise": ("{it} is edited", "task", "commands"),
    "edit": ("takes up an edit to {it}", "task", "commands"),
}
# The sense that each kind of stimulus comes from. A change of mood is not one, but fills keys as they do.
SENSE_OF = {
    "saw": "sight",
    "lost": "sight",
    "heard": "hearing",
    "felt": "damage sense",
    "touched": "touch",
    "parted": "touch",
    "told": "sense for reports",
    "predicted": "prediction",
    "forgot": "memory",
    "mood": "suspicion",
}
STIMULI = tuple(kind for kind in SENSE_OF if kind != "mood")
GROUPS = ("nodes", "keys", "senses", "moves", "combat", "commands")
_GIVES_A_REASON = ("failure", "refuse", "gave_up", "reject")


def group_of(event: Event) -> str:
    """One of `GROUPS`, or "" for an event that only keeps the recording's books."""
    return _KINDS.get(event.kind, ("", "", ""))[2]


def sentence(event: Event, name: str) -> tuple[str, str]:
    """What happened, and the name of a theme colour for it. `name` is that of the part that it is about."""
    template, role, group = _KINDS.get(event.kind, (f"{event.kind} {{it}}", "dim", ""))
    it = {"nodes": name, "keys": key_title(event.subject)}.get(group, event.subject)
    if event.kind == "query":
        return template.format(it=it, detail=query_words(event)), role
    detail = value_words(event.subject, event.detail, event.frame) if group == "keys" else brief(event.detail)
    if event.kind == "possess":
        detail = "possessed" if event.detail else "given back to its tree"
    elif event.kind == "reel":
        template = {"stagger": "is staggered", "knocked_down": "is knocked down"}.get(it, "is {it}")
    elif event.kind == "round" and not it:
        template = "round {detail} is drawn"
    elif event.kind == "fault":
        detail = str(Raised.of(event))
    elif event.kind == "mission":
        detail = str(event.detail)
    elif event.kind == "door":
        detail = "opens" if event.detail else "shuts"
    elif event.kind == "order":
        it, detail = it.replace("_", " "), "" if event.detail is None else detail
    text = template.format(it=it, detail=detail).removesuffix(" ").removesuffix(" by")
    return f"{text}: {event.detail}" if event.kind in _GIVES_A_REASON and event.detail else text, role


def query_words(event: Event) -> str:
    found = Findings.unpacked(event.detail)
    return f"{found.query} {found.verdict()}"


def told(event: Event, archive: Archive) -> tuple[str, str]:
    found = archive.part(event) if group_of(event) == "nodes" else None
    return sentence(event, found[0].name(event.subject) if found else event.subject)


def key_title(label: str) -> str:
    """For a label or an event's subject. A key's own name comes first, since a long one gets cut off."""
    use, _, name = label.rpartition("/")
    if "@" in name:
        purpose, _, group = name.split("@", 2)
        return f"{group} {purpose}"
    return f"{name} (in {use})" if use and use[0] != "/" and use not in ("team", "world") else name


def value_words(label: str, value: Any, frame: int) -> str:
    """A key's value. A shared cooldown and a group of claims are hidden keys, with values of their own."""
    purpose, is_hidden, _ = label.rpartition("/")[2].partition("@")
    if not is_hidden:
        return brief(value)
    if purpose == "cooldown":
        return f"{seconds(value - frame)} left" if value > frame else "ready"
    return ", ".join(agent for agent, _, _ in value) or "free"


def brief(value: Any) -> str:
    """With points to the nearest 10 cm."""
    is_point = isinstance(value, tuple) and len(value) == 2 and all(type(part) is float for part in value)
    return shown([round(part, 1) for part in value] if is_point else value)


def seconds(frames: int) -> str:
    return f"{frames / FRAMES_A_SECOND:.1f} s"


def listed(names: list[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
