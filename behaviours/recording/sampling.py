"""Gathers the state of a game's own nodes after each frame, for as many agents as is cheap."""

from itertools import islice

from behaviours.engine.engine import Engine
from behaviours.engine.mind import Mind
from behaviours.engine.part import Part
from behaviours.recording.state_watcher import StateWatcher, progress_of
from behaviours.trace.state_blocks import PROGRESS

MOST_FOLLOWED = 20


class SamplingWatcher(StateWatcher):
    """A watcher for own parts that do not tell it when their code has run.

    It follows the first few agents, and the one in `focus`. The trace says of the rest that it does not know.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._followed: dict[Mind, list[Part]] = {}  # Each with its own parts.
        self._passes: dict[Mind, int] = {}  # The frame of each one's latest pass, when it was last examined.
        self._looked: tuple[int, int, Mind | None] | None = None  # The frame, how many agents, and the focus.
        self._has_own = False

    def building(self, mind: Mind) -> None:
        super().building(mind)
        self._built.clear()
        self._unfollow(mind)
        self._looked = None

    def restate(self, built_in_too: bool = False) -> None:
        self._texts, self._progress, self._followed, self._passes, self._looked = {}, {}, {}, {}, None

    def _is_worth_a_look(self) -> bool:
        looked = self._looked
        if looked is None or looked[1] != len(self._engine.minds) or looked[2] is not self.focus:
            return True
        return self._has_own and looked[0] != self._engine.frame

    def _look(self) -> None:
        minds = self._engine.minds
        self._looked = self._engine.frame, len(minds), self.focus
        wanted = dict.fromkeys(islice(minds.values(), MOST_FOLLOWED))
        if self.focus and minds.get(self.focus.index) is self.focus:
            wanted[self.focus] = None
        for mind in [mind for mind in self._followed if mind not in wanted]:
            self._unfollow(mind)
            if minds.get(mind.index) is mind:
                self._restate_built_in(mind)  # What was said of its own parts would go stale.
        for mind in wanted:
            if (parts := self._followed.get(mind)) is None:
                parts = self._followed[mind] = [part for part in mind.parts.values() if part.is_own]
            has_run, self._passes[mind] = self._passes.get(mind) != mind.frame, mind.frame
            for part in parts:
                if has_run or mind is self.focus or mind.frame + 1 >= self._engine.frame:
                    self.examine(part)
                if part._has_progress:  # type: ignore[attr-defined]
                    self._note_progress(part)
        self._has_own = any(self._followed.values())
        self._reporting.clear()
        self._holding.clear()

    def _note_progress(self, part: Part) -> None:
        text = progress_of(part) if self._reports(part) else ""
        if text != self._progress.get(part):
            self._progress[part] = text
            self._add(part.mind, part.plan.address, PROGRESS, text)

    def _unfollow(self, mind: Mind) -> None:
        self._passes.pop(mind, None)
        for part in self._followed.pop(mind, ()):
            self._texts.pop(part, None)
            self._progress.pop(part, None)
