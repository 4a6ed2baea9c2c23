"""What is news to whom, and from where it can be seen, in the present and the past."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from runtime.features.bodies.state import bodies_of
from runtime.features.evidence.agent_fields import Finding, Findings
from runtime.features.evidence.archetype_fields import BODY, Evidence
from runtime.features.evidence.game_fields import Clue, Clues
from runtime.features.evidence.traits import AmissTraits
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot

INTERVAL = 0.2  # Seconds between looks.
_MINDED = {"friendly": ("friendly",), "not_hostile": ("friendly", "neutral")}
_SIDES = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
_OFF_WALL = 0.51  # Metres from a tile's middle.


def clues_in(world: Snapshot) -> dict[str, Clue]:
    return Clues.of(world.game_state).clues or {}


def findings_of(agent: AgentView) -> dict[str, Finding]:
    return Findings.of(agent.state).evidence_found or {}


def waiting_for(agent: AgentView) -> list[str]:
    """The findings that its tree has yet to deal with. The first is the one in its keys."""
    waiting = Findings.of(agent.state).evidence_waiting or {}
    return sorted(waiting, key=lambda what: (-waiting[what][0], waiting[what][1]))


def kind_for(sense: Evidence, clue: Clue, is_happening: bool) -> str:
    return clue.happened if is_happening and clue.happened and sense.notices(clue.happened) else clue.kind


def why_ignored(
    world: Snapshot, team: str, sense: Evidence, clue: Clue, is_happening: bool
) -> Literal["", "kind", "whose", "excused"]:
    """Why no one of this team and with this sense would heed it."""
    attitude = world.loaded.settings.attitude(team, clue.team)
    if not sense.notices(kind_for(sense, clue, is_happening)):
        return "kind"
    if clue.kind == BODY:
        return "" if clue.team is None or attitude in _MINDED.get(sense.whose, (attitude,)) else "whose"
    return "" if clue.team is None or attitude == "hostile" else "excused"


def _news_since(agent: AgentView, clue: Clue) -> int:
    """The event of its latest change that would surprise the agent. A friend's moving of a body does not."""
    attitude, team = agent.world.loaded.settings.attitude, agent.team or ""
    moves = (event for mover, event in clue.moves if not mover or attitude(team, mover) == "hostile")
    return max(moves, default=clue.began)


def found_before(agent: AgentView, what: str, clue: Clue) -> Finding | None:
    found = findings_of(agent).get(what)
    return found if found and found.change >= _news_since(agent, clue) else None


def found_by_team(agent: AgentView, clue: Clue) -> tuple[str, int] | None:
    """Who first noticed it as it is, and in which frame."""
    for team, finder, frame, change in clue.finders:
        if team == agent.team and change >= _news_since(agent, clue):
            return finder, frame
    return None


def hiding_place_of(world: Snapshot, what: str) -> str:
    return body.hidden_in if (body := bodies_of(world).get(what)) else ""


def shows_in_dark(world: Snapshot, what: str, clue: Clue) -> bool:
    traits = AmissTraits.find(world)
    states = traits.states_of(what) if traits else ()
    return any(state.name == clue.kind and state.fields.shows_in_dark for state in states)


def places_to_see(world: Snapshot, rows: list[int]) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """The points by which these rows are seen, and for each the index of its row.

    What is in an opaque tile, such as a lamp on a wall, is seen by that tile's sides.
    """
    bodies, opaque = world.bodies, world.grid.opaque
    places = np.stack([bodies["x"][rows], bodies["y"][rows]], 1)
    tiles = np.clip(places.astype(int), 0, np.array(opaque.shape[::-1]) - 1)
    is_walled = opaque[tiles[:, 1], tiles[:, 0]] & ~bodies["fallen"][rows]
    sides = (tiles[is_walled, None] + 0.5 + _OFF_WALL * _SIDES).reshape(-1, 2)
    places = np.concatenate([places[~is_walled], sides])
    owners = np.concatenate([(~is_walled).nonzero()[0], is_walled.nonzero()[0].repeat(len(_SIDES))])
    return places, owners
