"""The places in a scenario that have a row in its editor, and a form in the inspector."""

from behaviours.assets.problems import Place

GROUPS = {"agents": "agent", "stubs": "stub", "inputs": "input", "expect": "expect"}  # With a word for one.


def row_at(place: Place) -> Place:
    """The set-up's is (). An expectation shares a row with its first fact; each later one has its own."""
    if len(place) < 2 or place[0] not in GROUPS:
        return ()
    return place[:4] if place[2:3] == ("that",) and place[3:4] not in ((), (0,)) else place[:2]


def fact_at(row: Place) -> int:
    return int(row[3]) if len(row) > 3 else 0
