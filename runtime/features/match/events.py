"""The event of a match."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind


def _round(event: Event, winner: str) -> str:
    return f"round {event.detail} is {f'won by {winner}' if winner else 'drawn'}"


EVENTS = (EventKind("round", "commands", _round, "success"),)
