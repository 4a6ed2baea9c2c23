"""What counts as being noticed."""

from collections.abc import Iterator
from typing import NamedTuple

from behaviours.keys.types import Point
from behaviours.senses.settings import Senses
from runtime.features.combat.abilities import Ability
from runtime.features.combat.weapons import abilities_of
from runtime.features.light.ability_fields import Dousing
from runtime.scenarios.frames import Frame
from runtime.snapshots.entities import AgentView
from runtime.snapshots.event_kinds import BUILT_IN_KINDS, event_kinds
from runtime.snapshots.snapshot import Snapshot

_SENSES = ("sight", "hearing", "touch")
_VERBS = {
    "saw": "saw it",
    "sighted": "saw it",
    "touched": "touched it",
    "smelt_trail": "smelt its trail",
    "saw_trail": "saw its trail",
}


class Notice(NamedTuple):
    """A guard's noticing the intruder, or whatever else spoils a route."""

    frame: int
    by: str
    kind: str  # Of the event.
    words: str
    at: Point | None = None  # Of the mark, for a trail.


def is_guard(agent: AgentView, team: str) -> bool:
    """Whether it matters if this one notices an intruder of that team."""
    return agent.world.loaded.settings.attitude(agent.team or "", team) != "friendly"


def guards_of(world: Snapshot, team: str) -> list[AgentView]:
    """Those that have a sense to notice with."""
    return [
        agent
        for agent in world.agents.values()
        if is_guard(agent, team) and any(getattr(Senses.of(agent.spec.archetype), one) for one in _SENSES)
    ]


def own_senses(world: Snapshot) -> dict[str, str]:
    """The project's own, by their kinds of event."""
    kinds = event_kinds(world.project).items()
    return {name: one.stimulus.sense for name, one in kinds if one.stimulus and name not in BUILT_IN_KINDS}


def is_distraction(ability: Ability) -> bool:
    """Whether it makes a noise or puts lights out, needs no one to be aimed at, and harms no one."""
    harms = (
        ability.damage > 0 or ability.stagger or ability.knock_down or getattr(ability, "knocks_out", None)
    )
    has_effect = bool(ability.noise or ability.landing_noise or Dousing.of(ability).douses)
    return ability.aim in ("point", "self") and has_effect and not harms


class Lookout:
    """The reader of a run's events, which finds where a guard notices the intruder."""

    def __init__(self, intruder: AgentView) -> None:
        self._id, self._team = intruder.id, intruder.team or ""
        abilities = abilities_of(intruder.spec).items()
        self._meant = {one.noise_kind or name for name, one in abilities if is_distraction(one)}
        own = own_senses(intruder.world).items()
        self._verbs = _VERBS | {name: f"noticed it by {sense}" for name, sense in own}

    def look(self, frame: Frame) -> Notice | None:
        return next((notice for _, notice in self._notices(frame)), None)

    def turn_of(self, frame: Frame, since: int) -> int | None:
        """The place in the frame of the first notice after that one."""
        return next((turn for turn, _ in self._notices(frame) if turn > since), None)

    def _notices(self, frame: Frame) -> Iterator[tuple[int, Notice]]:
        made = set()
        for turn, by, kind, subject, detail in frame.happenings:
            if kind == "noise" and detail[2] == self._id and subject not in self._meant:
                made.add((subject, detail[0]))
                continue
            if kind == "heard" and (subject, detail) in made:
                verb = f"heard it ({subject})"
            elif subject == self._id and kind in self._verbs:
                verb = self._verbs[kind]
            else:
                continue
            if (guard := frame.world.agents.get(by)) and is_guard(guard, self._team):
                at = detail if kind.endswith("_trail") else None
                yield turn, Notice(frame.number, by, kind, f"{by} {verb}", at)
