"""Counts, lists and names as messages and labels word them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(names: Sequence[str], word: str = "and") -> str:
    """As "a, b and c"."""
    return f" {word} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def first_few(items: Sequence[object], most: int = 1) -> str:
    """As "a, b and 3 more"."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def shortened(text: str, most: int) -> str:
    """At most that many characters, of which the last is an ellipsis if it was cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def titled(name: str) -> str:
    """A name from a file, such as `town_gate`, as a title: "Town gate". Its own capitals stay."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]
