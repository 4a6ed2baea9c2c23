"""How a match stands, in the present or the past."""

from collections import Counter

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.match.game_fields import MatchState
from runtime.snapshots.snapshot import Snapshot

BREAK = 150  # Frames from the end of a round to the next.


def scores(world: Snapshot) -> dict[str, int]:
    """The rounds that each fighter's team has won."""
    wins, match = Counter(MatchState.of(world.game_state).winners), world.level.match
    return {team: wins[team] for team in match.teams} if match else {}


def seconds_left(world: Snapshot) -> float:
    game_state, match = world.game_state, world.level.match
    ended = MatchState.of(game_state).round_ended
    now = world.frame if ended is None else ended
    return max(0.0, match.seconds - (now - game_state.round_began) / FRAMES_A_SECOND) if match else 0.0
