"""Takes inputs and agents out of a run for as long as it still goes wrong in the same way."""

import math
from collections.abc import Callable, Sequence

import msgspec

from behaviours.assets.files import Document
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from runtime.features.explore.findings import Finding, Sighting
from runtime.features.explore.setting import Setting
from runtime.features.explore.watching import Watch
from runtime.scenarios.running import refusals, world_of

_MOST_REPLAYS = 60
_MOST_WORK = 25  # All the replays together may be this many times as long as the run.
_SLACK = 15  # Seconds by which fewer inputs may put the trouble off.
_LEAST_WAIT = 10 * FRAMES_A_SECOND


class Case(msgspec.Struct, frozen=True):
    """A sighting, with the run that showed it."""

    sighting: Sighting
    seed: int
    inputs: tuple[Document, ...]


def shrink(setting: Setting, case: Case, stopped: Callable[[], bool] = bool) -> Finding | None:
    """None if it is no fault after all. Raises `Stopped`."""
    return _Shrinker(setting, case, stopped).finding()


def unshrunk(setting: Setting, case: Case) -> Finding:
    return _Shrinker(setting, case, bool).best()


class _Shrinker:
    """The search for a short scenario that shows one sighting."""

    def __init__(self, setting: Setting, case: Case, stopped: Callable[[], bool]) -> None:
        self._setting, self._seed, self._stopped = setting, case.seed, stopped
        self._sighting, self._cause = case.sighting, case.sighting.cause
        self._inputs = [one for one in case.inputs if frames(one["time"]) <= case.sighting.frame]
        self._only: list[str] | None = None
        self._replays, self._work = _MOST_REPLAYS, _MOST_WORK * (case.sighting.frame + frames(_SLACK))
        place = self._cause.file, self._cause.part
        self._invariants = [one for one in setting.invariants if (one.file, str(one.position)) == place]
        self._before, self._names_agent = len(self._inputs), True
        if setting.staged(self._scenario(self._inputs, None, 1)) is None:
            self._names_agent = False  # It came in play, so the fact is about anyone.

    def finding(self) -> Finding | None:
        if self._accepts([], None):
            # One that leaves with no help from the player had no post there.
            return None if self._cause.kind == "astray" else self.best()
        cast = self._cast()
        if not (cast and self._accepts(self._inputs, cast)) and not self._accepts(self._inputs, None):
            return self.best(repeats=False)
        self._simplify_player()
        self._drop_inputs()
        if (cast := self._cast()) and cast != self._only:
            self._accepts(self._inputs, cast)
        return self.best()

    def best(self, repeats: bool = True) -> Finding:
        scenario = self._scenario(self._inputs, self._only, self._sighting.frame // FRAMES_A_SECOND + 2)
        first = {"format": scenario["format"], "description": f"Found by exploring: {self._sighting.text}."}
        return Finding(self._sighting, first | scenario, self._before, repeats)

    def _simplify_player(self) -> None:
        """Noises alone may do, or the player itself in its double's place."""
        noises = [one for one in self._inputs if one["type"] == "MakeNoise"]
        if 0 < len(noises) < len(self._inputs) and self._accepts(noises, self._only):
            return
        spawns = [one for one in self._inputs if one["type"] == "Spawn"]
        stage = self._setting.staged(self._scenario([], None, 1)) if spawns else None
        placed = stage.company.level.agents.items() if stage else ()
        kind = spawns[0]["fields"].get("archetype") if spawns else None
        if original := next((own for own, one in placed if kind and one.placement.archetype == kind), None):
            others = (one for one in self._inputs if one not in spawns)
            self._accepts(
                [one | {"agent": original} if "agent" in one else one for one in others], self._only
            )

    def _drop_inputs(self) -> None:
        """Halves, then quarters and so on, the latest first: the last hiding seldom matters."""
        size = len(self._inputs)
        while size > 1:
            size, end = math.ceil(size / 2), len(self._inputs)
            while end > 0 and self._replays > 0 and self._work > 0:
                if fewer := self._inputs[: max(0, end - size)] + self._inputs[end:]:
                    self._accepts(fewer, self._only)
                end = min(end - size, len(self._inputs))

    def _cast(self) -> list[str] | None:
        """The agent in trouble, the players, and those that the inputs name."""
        stage = self._setting.staged(self._scenario(self._inputs, None, 1))
        if stage is None or self._invariants or not stage.has_one_map:  # An invariant is about them all.
            return None
        named = {
            self._sighting.agent,
            *(one.get(field) for one in self._inputs for field in ("agent", "target")),
        }
        placed, specs = stage.company.level.agents, stage.company.specs
        cast = [own for own in placed if own in named or specs[own].archetype.player]
        return cast if len(cast) < len(placed) and self._sighting.agent in cast else None

    def _accepts(self, inputs: Sequence[Document], only: list[str] | None) -> bool:
        """Whether the same goes wrong with these. If so, they are the best so far."""
        seconds = self._sighting.frame // FRAMES_A_SECOND + _SLACK
        if (stage := self._setting.staged(self._scenario(inputs, only, seconds))) is None:
            return False
        agent, world = self._sighting.agent, world_of(stage, self._seed)
        keepers = [agent] if self._cause.kind == "astray" else []
        watch = Watch(world, keepers, self._invariants, self._stopped)
        calm_from = max((frames(one["time"]) for one in inputs), default=stage.frames) + _LEAST_WAIT
        self._replays -= 1
        while world.frame < stage.frames and not watch.is_over:
            commands, told = len(world.history), len(watch.sightings)
            watch.step()
            self._work -= 1
            for one in watch.sightings[told:]:
                if one.cause == self._cause and (one.agent == agent or not keepers):
                    self._sighting, self._only = one, only
                    self._inputs = [each for each in inputs if frames(each["time"]) <= one.frame]
                    return True
            if len(world.history) > commands and refusals(watch.frame, commands):
                return False
            is_time_to_ask = keepers and world.frame > calm_from and world.frame % _LEAST_WAIT == 0
            if is_time_to_ask and watch.is_settled():
                return False
        return False

    def _scenario(self, inputs: Sequence[Document], only: list[str] | None, seconds: int) -> Document:
        seconds = max([seconds, *(int(one["time"]) + 1 for one in inputs)])
        scenario = self._setting.scenario(self._seed, seconds, inputs, self._expectation())
        return (
            scenario if only is None else {"format": scenario["format"], "level": "", "only": only} | scenario
        )

    def _expectation(self) -> Document:
        if self._invariants:  # The copy is an ordinary expectation, so that the rule is stated only once.
            return {name: value for name, value in self._invariants[0].raw.items() if name != "invariant"}
        kind = self._cause.kind
        named = {"agent": self._sighting.agent} if self._names_agent and kind != "error" else {}
        return {"when": "never", "that": [{"type": kind, **named}]}
