"""Events in a designer's words."""

from typing import Any, get_args

from behaviours.engine.events import Event
from behaviours.trace.kinds import Group
from behaviours.trace.words import brief, seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.event_kinds import kind_named

GROUPS: tuple[str, ...] = get_args(Group)


def group_of(event: Event) -> str:
    """One of `GROUPS`, or "" for an event that only keeps the recording's books."""
    return kind_named(event.kind).group


def sentence(event: Event, name: str) -> tuple[str, str]:
    """What happened, and the name of a theme colour for it. `name` is that of the part that it is about."""
    kind, it = kind_named(event.kind), event.subject
    if kind.group in ("nodes", "keys"):
        it = name if kind.group == "nodes" else key_title(event.subject)
    if callable(kind.sentence):
        text = kind.sentence(event, it)
    elif kind.group == "keys":
        text = kind.sentence.format(it=it, detail=value_words(event.subject, event.detail, event.frame))
    else:
        text = kind.sentence.format(it=it, detail=brief(event.detail))
    reason = f": {event.detail}" if kind.gives_reason and event.detail else ""
    return text.removesuffix(" ") + reason, kind.colour


def told(event: Event, event_index: EventIndex) -> tuple[str, str]:
    found = event_index.part(event) if group_of(event) == "nodes" else None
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
