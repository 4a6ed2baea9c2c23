"""Events in a designer's words."""

from typing import Any

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind
from behaviours.trace.words import brief, seconds
from runtime.debugging.event_index import EventIndex


def sentence(event: Event, kind: EventKind, name: str) -> tuple[str, str]:
    """What happened, and the name of a theme colour for it. `name` is that of the part that it is about."""
    if kind.group == "keys":
        it, detail = key_title(event.subject), value_words(event.subject, event.detail, event.frame)
    else:
        it, detail = name if kind.group == "nodes" else event.subject, brief(event.detail)
    return kind.words(event, it, detail), kind.colour


def told(event: Event, event_index: EventIndex) -> tuple[str, str]:
    kind = event_index.recording.kind_of(event)
    found = event_index.part(event) if kind.group == "nodes" else None
    return sentence(event, kind, found[0].name(event.subject) if found else event.subject)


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
    if not is_hidden:
        return brief(value)
    if purpose == "cooldown":
        return f"{seconds(value - frame)} left" if value > frame else "ready"
    return ", ".join(agent for agent, _, _ in value) or "free"
