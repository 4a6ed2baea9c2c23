"""The rules of capturing and defending a zone."""

from behaviours.engine.clock import frames
from levels.missions import Mission
from runtime.features.missions.game_fields import Contest, Holder, MissionState
from runtime.snapshots.snapshot import Snapshot


def contest_of(world: Snapshot, mission: str) -> Contest:
    return (MissionState.of(world.game_state).contests or {}).get(mission) or Contest()


def sides_in(world: Snapshot, mission: Mission) -> tuple[list[str], list[str]]:
    """The ids of those in its zone: the players and their friends, and their enemies."""
    zone, attitude = world.level.zones.get(mission.zone or ""), world.loaded.settings.attitude
    inside = [agent for agent in world.agents.values() if zone and zone.holds(*agent.at)]
    if not inside:
        return [], []
    specs = (*world.loaded.specs.values(), *(agent.spec for agent in world.agents.values()))
    teams = {spec.archetype.team for spec in specs if spec.archetype.player}
    regard = {agent.id: {attitude(team, agent.team) for team in teams} for agent in inside}
    return (
        [own for own, how in regard.items() if "friendly" in how],
        [own for own, how in regard.items() if "hostile" in how and "friendly" not in how],
    )


def holder_among(players: list[str], enemies: list[str]) -> Holder:
    if players:
        return "contested" if enemies else "players"
    return "enemies" if enemies else "nobody"


def advanced(contest: Contest, mission: Mission, holder: Holder, step: int) -> Contest:
    """After `step` more frames. In a capture, each side first undoes what the other has gained."""
    held, lost, is_defence = contest.held, contest.lost, mission.kind == "defend"
    is_at_stake = contest.is_at_stake or is_defence or holder == "players"
    if is_defence or (holder == "players" and not lost):
        held = min(held + step, frames(mission.seconds))
    if holder == "players":
        lost = max(0, lost - step)
    elif holder == "enemies" and held and not is_defence:
        held = max(0, held - step)
    elif holder == "enemies" and is_at_stake and mission.lose_after:
        lost += step
    return Contest(holder, held, lost, is_at_stake)


def is_lost(contest: Contest, mission: Mission) -> bool:
    return bool(mission.lose_after and contest.lost) and contest.lost >= frames(mission.lose_after)


def is_won(world: Snapshot, contest: Contest, mission: Mission) -> bool:
    if contest.held < frames(mission.seconds) or mission.zone not in world.level.zones:
        return False
    if mission.kind == "capture":
        return contest.holder == "players"
    has_defenders = any(agent.spec.archetype.player for agent in world.agents.values())
    return has_defenders and contest.holder in ("players", "nobody") and not attackers_left(world, mission)


def attackers_left(world: Snapshot, mission: Mission) -> int:
    """Of the team that a defence must also defeat."""
    return sum(agent.team == mission.team for agent in world.agents.values()) if mission.team else 0


def shares_of(contest: Contest, mission: Mission) -> tuple[float, float]:
    """How near it is to being held for long enough, and to being lost. Each is from 0 to 1."""
    return (
        min(1.0, contest.held / max(1, frames(mission.seconds))),
        min(1.0, contest.lost / max(1, frames(mission.lose_after))),
    )


def in_words(players: list[str], enemies: list[str]) -> str:
    ours, theirs = (", ".join(side[:3]) + (" and more" if side[3:] else "") for side in (players, enemies))
    return {
        "nobody": "empty",
        "players": f"held by {ours}",
        "enemies": f"held by the enemy: {theirs}",
        "contested": f"contested: {ours} against {theirs}",
    }[holder_among(players, enemies)]
