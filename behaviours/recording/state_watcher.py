"""Gathers the changes to nodes' own state, for a recorder."""

from itertools import chain, islice
from typing import Any

from behaviours.custom.showing import AttributeTexts
from behaviours.engine.engine import Engine
from behaviours.engine.mind import Mind
from behaviours.engine.node import RUNNING, Node
from behaviours.engine.part import Part
from behaviours.engine.state_changes import StateChange
from behaviours.trace.state_blocks import ANEW, BEFORE_FRAME, PROGRESS

# Progress can change while an agent sleeps, and a list can be changed by other code that holds it. So these
# many own parts are looked at after every frame, and so are all those of the agent in `focus`.
MOST_REPORTING = 100
_MOST_HOLDING = 16


class StateWatcher:
    """An engine's `StateObserver`.

    Built-in parts report each assignment themselves. A project's own are compared with how they were.
    """

    def __init__(self, engine: Engine) -> None:
        self.changes: list[StateChange] = []
        self.focus: Mind | None = None
        self._engine = engine
        self._texts: dict[Part, AttributeTexts] = {}  # Each own part's attributes, as last recorded.
        self._progress: dict[Part, str] = {}  # Of those that were asked after the latest frame.
        self._reporting: dict[Part, None] = {}  # Own parts with progress, but for tasks that do not run.
        self._holding: dict[Part, None] = {}  # Own parts with a value that can change in place.
        self._built: list[Mind] = []
        engine.observer = self

    def building(self, mind: Mind) -> None:
        self._add(mind, ANEW, "", None)
        self._built.append(mind)

    def examine(self, part: Any) -> None:
        if (texts := self._texts.get(part)) is None:
            texts = self._texts[part] = AttributeTexts(part)
            self._add(part.mind, part.plan.address, PROGRESS, None if part._has_progress else "")
        for name, text in texts.update():
            self._add(part.mind, part.plan.address, name, text)
        if part._has_progress:
            self._reporting[part] = None
        if texts.can_change_in_place:
            self._holding[part] = None

    def restate(self, built_in_too: bool = False) -> None:
        """Reports all own parts again, since a saved state does not have them as text."""
        self._texts, self._progress, self._reporting, self._holding = {}, {}, {}, {}
        minds = self._engine.minds.values()
        if built_in_too:
            for mind in minds:
                self._restate_built_in(mind)
        plans = {mind.plan for mind in minds}
        with_own = {plan for plan in plans if any(part.cls.is_own for part in plan.parts.values())}
        self._built += [mind for mind in minds if mind.plan in with_own]

    def take(self) -> list[StateChange]:
        """All since the last call. It is called between frames."""
        if self._is_worth_a_look():
            self._look()
        changes, frame = self.changes, self._engine.frame
        self.changes = []
        if changes and changes[-1][0] == frame:
            return [(frame, BEFORE_FRAME, *one[2:]) if one[0] == frame else one for one in changes]
        return changes

    def _restate_built_in(self, mind: Mind) -> None:
        self._add(mind, ANEW, "", None)
        for address, part in mind.parts.items():
            for name, field in part.state_fields.items():
                if not part.is_own and (value := getattr(part, name)) != field.default:
                    self._add(mind, address, name, value)

    def can_wait(self) -> bool:
        """Whether `take` would give the same after another frame, with that frame's changes after."""
        is_fresh = self.changes and self.changes[-1][0] == self._engine.frame
        return not (is_fresh or self._is_worth_a_look())

    def _is_worth_a_look(self) -> bool:
        return bool(self._built or self._texts)

    def _look(self) -> None:
        minds, self._built = [*self._built, *filter(None, [self.focus])], []
        own = [part for mind in minds for part in mind.parts.values() if part.is_own]
        for part in (*own, *islice(self._holding, _MOST_HOLDING)):
            if self._is_there(part):
                self.examine(part)
            else:
                self._holding.pop(part, None)
        focused = (part for part in own if part.mind is self.focus and part in self._reporting)
        asked, self._progress = self._progress, {}
        for part in dict.fromkeys(chain(self._first_reporting(), filter(self._reports, focused))):
            text = self._progress[part] = progress_of(part)
            if text != asked.pop(part, None):
                self._add(part.mind, part.plan.address, PROGRESS, text)
        for part in filter(self._is_there, asked):
            self._add(part.mind, part.plan.address, PROGRESS, None)

    def _first_reporting(self) -> list[Part]:
        found: list[Part] = []
        ended: list[Part] = []
        for part in self._reporting:
            (found if self._reports(part) else ended).append(part)
            if len(found) == MOST_REPORTING:
                break
        for part in ended:
            del self._reporting[part]
        return found

    def _reports(self, part: Part) -> bool:
        return (not isinstance(part, Node) or part.status is RUNNING) and self._is_there(part)

    def _is_there(self, part: Part) -> bool:
        mind = part.mind
        return self._engine.minds.get(mind.index) is mind and mind.parts.get(part.plan.address) is part

    def _add(self, mind: Mind, address: str, name: str, value: Any) -> None:
        self.changes.append((self._engine.frame, mind.log.end, mind.id, address, name, value))


def progress_of(part: Part) -> str:
    dice = part.mind.dice.state  # Being recorded must not change a run.
    text = str(part.progress()).encode(errors="replace").decode()
    part.mind.dice.state = dice
    return text
