"""Events in a designer's words."""

from typing import Any

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind
from behaviours.trace.words import brief, seconds
from behaviours.trees.states import is_transition
from runtime.debugging.event_index import EventIndex
from runtime.debugging.outline import Outline
from runtime.debugging.transitions import taken_words

OF_STATES = ("enter", "leave")  # The events whose detail is a state.


def sentence(event: Event, kind: EventKind, name: str) -> tuple[str, str]:
    """What happened, and the name of a theme colour for it. `name` is that of the part that it is about."""
    if kind.group == "keys":
        it, detail = key_title(event.subject), value_words(event.subject, event.detail, event.frame)
    else:
        it, detail = name if kind.group == "nodes" else event.subject, brief(event.detail)
    return kind.words(event, it, detail), kind.colour


def told(event: Event, event_index: EventIndex) -> tuple[str, str]:
    kind = event_index.recording.kind_of(event)
    found = event_index.part(event) if is_about_a_part(kind) else None
    return told_in(found[0] if found else None, event, kind)


def is_about_a_part(kind: EventKind) -> bool:
    return kind.group == "nodes" or kind.name in (*OF_STATES, "no_transition")


def told_in(outline: Outline | None, event: Event, kind: EventKind) -> tuple[str, str]:
    """With the names that its parts have in that tree."""
    if outline is None or (part := outline.plan.parts.get(event.subject)) is None:
        return sentence(event, kind, event.subject)
    name = outline.name(event.subject)
    if event.kind == "transition":
        return taken_words(event, outline), kind.colour
    if event.kind in OF_STATES:
        return kind.words(event, name, outline.name(event.detail)), kind.colour
    is_script = event.kind == "failure" and is_transition(part)
    return sentence(event, kind, f"An assignment of {name}" if is_script else name)


def key_title(label: str) -> str:
    """For a label or an event's subject. A key's own name comes first, since a long one gets cut off."""
    use, _, name = label.rpartition("/")
    if "@" in name:
        purpose, _, group = name.split("@", 2)
        return f"{group} {purpose}"
    if use.startswith("/thing/"):
        return f"{name} (of {use.removeprefix('/thing/')})"
    return f"{name} (in {use})" if use and use[0] != "/" and use not in ("team", "world") else name


def value_words(label: str, value: Any, frame: int) -> str:
    """A key's value. A shared cooldown and a group of claims are hidden keys, with values of their own."""
    purpose, is_hidden, _ = label.rpartition("/")[2].partition("@")
    if isinstance(value, str) and not value:
        return "empty"
    if not is_hidden or isinstance(value, str):
        return brief(value)
    if purpose == "cooldown":
        return f"{seconds(value - frame)} left" if value > frame else "ready"
    return ", ".join(agent for agent, _, _ in value) or "free"
