"""Steps a world with all the detectors on it."""

import traceback
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from behaviours.custom.guarding import NodeError
from behaviours.trace.faults import Raised
from runtime.debugging.outline import own_id
from runtime.features.explore.detectors import Astray, Frozen, Stuck, Thrashing, is_allowed, is_thinking
from runtime.features.explore.facts import fault_in, fault_words
from runtime.features.explore.findings import Cause, Sighting
from runtime.features.explore.invariants import Invariant
from runtime.features.explore.vitals import SAMPLE, VitalSigns, is_sampled
from runtime.scenarios.coverage import Marker
from runtime.scenarios.expectations import Judge, judge_of
from runtime.scenarios.frames import Frame
from runtime.scenarios.running import Stopped
from runtime.scenarios.support import death_kinds
from runtime.world.entities import Agent
from runtime.world.world import World

_PAUSE = 6 * SAMPLE  # Frames for which an agent may stand idle without being suspected of anything.


class Watch:
    """A run under watch. `keepers` are the agents that have a post to go back to."""

    def __init__(
        self,
        world: World,
        keepers: Collection[str],
        invariants: Sequence[Invariant],
        stopped: Callable[[], bool],
    ) -> None:
        self.world, self.keepers, self._stopped = world, keepers, stopped
        self.frame = Frame(world, death_kinds())
        self.marker, self.signs = Marker(self.frame), VitalSigns.upto(self.frame)
        self.sightings: list[Sighting] = []
        self.is_over = False  # The game is decided, or an error has ended the run.
        self._judges = [(one, judge_of(one.expectation, one.company)) for one in invariants]
        self._frozen, self._astray = Frozen(self.signs), Astray(self.signs)
        self._detectors = Stuck(self.signs), self._frozen, Thrashing(self.signs), self._astray
        self._told: set[tuple[str, str]] = set()  # Each agent, with a kind of trouble that it has had.

    def step(self) -> None:
        """Raises `Stopped`."""
        if self._stopped():
            raise Stopped
        frame, world = self.frame, self.world
        try:
            world.step()
        except NodeError:
            frame.catch_up()
            return self._note_fault()
        except Exception as error:  # A fault of Skulk's own, which is a finding too.
            return self._note_crash(error)
        frame.catch_up()
        VitalSigns.upto(frame)
        if frame.happenings:
            self.marker.look(frame)
            # In frame 0 an outcome is only that a team is missing.
            self.is_over |= frame.number > 0 and any(one.kind == "outcome" for one in frame.happenings)
        self._judges = [pair for pair in self._judges if not self._breaks(*pair)]
        if is_sampled(frame):
            for agent in filter(is_thinking, world.agents.values()):
                self._examine(agent)
        return None

    def is_settled(self, agents: Collection[str] | None = None) -> bool:
        """Whether those, or all, are about their business, so that waiting longer would show nothing."""
        now = self.frame.number
        for agent in filter(is_thinking, self.world.agents.values()):
            own = self.signs.of[agent.id]
            if (agents is not None and agent.id not in agents) or (agent.id, "astray") in self._told:
                continue
            is_away = now - self._astray.was_at_post.get(agent.id, now) > _PAUSE
            is_alert = now - own.disturbed < _PAUSE
            if agent.id in self.keepers and (is_away or is_alert) and not is_allowed(agent, "astray"):
                return False
            is_failing = own.giving_up is not None and now - own.giving_up[1] < 2 * _PAUSE
            if is_failing or (own.walking_since is not None and now - own.still_since > _PAUSE):
                return False
            if self._frozen.idle_for(agent, now) > _PAUSE and self._frozen.has_no_reason(agent, now):
                return False
        return True

    def _examine(self, agent: Agent) -> None:
        for detector in self._detectors:
            kind, now = detector.kind, self.frame.number
            if (agent.id, kind) in self._told or (kind == "astray" and agent.id not in self.keepers):
                continue
            if not (symptom := detector.symptom(agent, now)):
                continue
            # One that has come to a halt is astray too, for the same reason.
            kinds = (kind,) if kind == "thrashing" else ("stuck", "frozen", "astray")
            self._told.update((agent.id, one) for one in kinds)
            if not is_allowed(agent, kind):
                text, part = symptom
                cause = Cause(kind, part.file, own_id(part.address))
                self.sightings.append(
                    Sighting(cause, f"{agent.id} {text}", now, agent.id, agent.at, part.address)
                )

    def _breaks(self, invariant: Invariant, judge: Judge) -> bool:
        judge.look(self.frame)
        if breach := judge.breach:
            cause = Cause("invariant", invariant.file, str(invariant.position))
            self._note(
                cause,
                f"{invariant.expectation.words(invariant.company)}, but {breach.happened}",
                breach.agent,
            )
        return breach is not None

    def _note_fault(self) -> None:
        fault, self.is_over = fault_in(self.frame), True
        assert fault is not None
        file, _, line = Raised.from_text(fault.detail).place.partition(", ")
        self._note(Cause("error", file, line), fault_words(fault), fault.agent, fault.subject)

    def _note_crash(self, error: Exception) -> None:
        last, self.is_over = traceback.extract_tb(error.__traceback__)[-1], True
        cause = Cause("error", Path(last.filename).name, f"line {last.lineno}")
        text = f"Skulk itself met an error: {type(error).__name__}: {error}"
        self.sightings.append(Sighting(cause, text, self.world.frame))

    def _note(self, cause: Cause, text: str, own: str, address: str = "") -> None:
        at = self.world.entities[own].at if own in self.world.entities else None
        self.sightings.append(Sighting(cause, text, self.frame.number, own, at, address))
