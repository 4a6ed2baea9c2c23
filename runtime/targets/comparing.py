"""Says where two runs first differ, and what is known of why."""

import inspect
import json
from collections.abc import Iterator
from importlib import metadata
from itertools import islice, takewhile
from typing import Any, NamedTuple

from behaviours.assets.wording import shortened
from behaviours.custom.encoding import value_words
from behaviours.custom.part_state import save_part
from behaviours.custom.sources import is_python
from behaviours.custom.unsaved import unsaved_inputs
from behaviours.engine.part import Part
from behaviours.trace.differences import Difference, first_difference
from runtime.debugging.differences import difference_words
from runtime.debugging.event_index import EventIndex
from runtime.debugging.state_differences import holds_attributes, places_that_differ, state_difference
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import as_text
from runtime.project.project import Project
from runtime.snapshots.recording import Recording
from runtime.world.world import World

_MOST_LINES = 8
_MOST_LETTERS = 120


class Comparison(NamedTuple):
    """The first frame in which two runs differ, the agent and node if those are known, and an account."""

    frame: int
    agent: str
    address: str
    lines: list[str]  # Sentences. The first says what differs.
    is_rerun: bool  # They had the same project, seed and commands.

    def __str__(self) -> str:
        return f"Frame {self.frame:,} is the first that differs: " + "\n".join(self.lines)


def compare_rerun(old: Recording, new: Recording, world: World) -> Comparison | None:
    """For frames that have been run again with nothing changed, as far as the start of the world's frame."""
    runs = Runs(old, new, world)
    found = first_difference(old, new)
    if found or state_difference(old, new, new.end - 1):
        return runs.compare(found or Difference(new.end))
    return None


class Runs:
    """Two runs to be compared, with the world of the newer, and what to call each."""

    def __init__(
        self,
        old: Recording,
        new: Recording,
        world: World | None,
        names: tuple[str, str] = ("recorded", "now"),
    ) -> None:
        self._old, self._new, self._world, self._names = old, new, world, names
        self._indexes = [
            EventIndex(one, world if world and world.project.code is one.project.code else None)
            for one in (old, new)
        ]

    def compare(self, found: Difference) -> Comparison:
        """With nothing changed, an attribute that differed before anything could be seen gives the frame."""
        old, new, frame = self._old, self._new, found.frame
        changes, (agent, address), lines = list(self._changes(frame)), self._source(found), []
        if found.row is not None or found.old or found.new:
            lines.append(f"{difference_words(found, self._indexes[0], self._indexes[1], self._names)}.")
        if len(changes) > _MOST_LINES:
            changes[_MOST_LINES - 1 :] = [f"There are {len(changes) - _MOST_LINES + 1:,} more changes."]
        if changes and lines:
            return Comparison(frame, agent, address, lines + changes, False)
        sources = [(agent, address)]
        # Bodies and saved states are compared at the start of a frame, and events at its end.
        if state := state_difference(old, new, frame if found.old or found.new else frame - 1):
            lines = [f"The first body or event to differ is in frame {frame:,}: {line}" for line in lines]
            frame, (agent, address, name) = state.frame, state.attribute
            lines.insert(0, self._values(agent, address, name, frame, state.old, state.new))
        elif lines:
            lines.append(self._unknown(agent, address, frame))
        else:
            agent, address, lines = self._saved_state(frame)
        causes = changes or self._unsaved([(agent, address), *sources])
        return Comparison(frame, agent, address, lines + causes, not changes)

    def reasons(self, found: Comparison) -> str:
        """What Why says of the agent in each run, at the end of that frame."""
        blocks = []
        for name, index in zip(self._names, self._indexes, strict=True) if found.agent else ():
            text = as_text(explain(index, found.agent, index.recording.end_of(found.frame), found.address))
            indented = "\n".join(line and f"  {line}" for line in text.splitlines())
            blocks.append(f"{name.capitalize()}, {found.agent} at frame {found.frame:,}:\n{indented}")
        return "\n\n".join(blocks)

    def _source(self, found: Difference) -> tuple[str, str]:
        """The agent, and the node that made the first event to differ."""
        for event, index in ((found.new, self._indexes[1]), (found.old, self._indexes[0])):
            if event:
                is_write = event.kind in ("write", "fire")
                address = event.basis if is_write and type(event.basis) is str else event.subject
                outline = index.outline(event.agent, event.frame) if event.agent else None
                return event.agent, address if outline and address in outline.plan.parts else ""
        ids = self._indexes[1].snapshot_at(self._new.start_of(found.frame)).ids
        return ids[found.row] if found.row is not None and found.row < len(ids) else "", ""

    def _name(self, agent: str, address: str, frame: int) -> str:
        outline = self._indexes[1].outline(agent, frame) if agent else None
        return f"{agent}'s node {outline.name(address)} ({address})" if outline else f"the rule {address}"

    def _values(self, agent: str, address: str, name: str, frame: int, *values: str) -> str:
        sides = (f"{run}, {_short(value)}" for run, value in zip(self._names, values, strict=True))
        return f"the attribute {name} of {self._name(agent, address, frame)}: {'; '.join(sides)}."

    def _unknown(self, agent: str, address: str, frame: int) -> str:
        node = f"That is {self._name(agent, address, frame)}." if address else "The node is not known."
        if holds_attributes(self._old, frame):
            return f"{node} No recorded attribute differs, so the attribute is not known."
        return f"{node} The attribute is not known: this recording does not hold nodes' attributes."

    def _saved_state(self, frame: int) -> tuple[str, str, list[str]]:
        """For a difference that only a saved state, or the last state's hash, has shown."""
        old, since = self._old, "It began in this frame or an earlier one; which is not known."
        what = "the state is not the same, though nothing else is seen to differ"
        if self._world and old.chunks[index := old.checkpoint(frame)].first == frame:
            now = json.loads(json.dumps(self._world.save()))
            for place, *values in islice(places_that_differ(old.state(index).whole(), now), 1):
                as_words = value_words if "attributes" in place[:-1] else repr
                words = ["unset" if one is ... else as_words(one) for one in values]
                match place:
                    case ("trees", "minds", agent, "parts", address, "attributes", name) | (
                        "trees",
                        "minds",
                        agent,
                        "parts",
                        address,
                        name,
                        *_,
                    ):
                        return agent, address, [self._values(agent, address, name, frame, *words), since]
                what = f"the saved state, at {_path(place)}: {' against '.join(map(_short, words))}"
        return "", "", [f"{what}.", since, "The node and the attribute are not known."]

    def _changes(self, frame: int) -> Iterator[str]:
        """To Skulk, the seed, the project and the commands, up to a frame."""
        old, new = self._old, self._new
        if old.header and (made := old.header.release) != (this := metadata.version("skulk-studio")):
            yield f"It was recorded by Skulk {made}, and this is {this}. It can still be viewed."
        if old.seed != new.seed:
            yield f"The seed was {old.seed}, and is {new.seed}."
        was, now = (index.snapshot_at(index.recording.start_of(frame)).project for index in self._indexes)
        yield from (edits := list(_changed_files(was, now)))
        given = [
            {
                json.dumps(cue, sort_keys=True): cue
                for cue in takewhile(lambda cue: cue[0] <= frame, one.commands(max(old.first, new.first)))
                if not (edits and cue[1]["type"] == "EditAssets")
            }
            for one in (old, new)
        ]
        for name, own, other in zip(self._names, given, reversed(given), strict=True):
            for at, command in islice((cue for text, cue in own.items() if text not in other), 1):
                yield f"Only one run ({name}) had the command {command['type']} in frame {at:,}."

    def _unsaved(self, sources: list[tuple[str, str]]) -> list[str]:
        """What is not saved: in those nodes or rules; failing that, in their agents; then in the project."""
        if (world := self._world) is None or not (code := world.project.code).is_loaded:
            return []
        minds = {agent: one.mind for agent, _ in sources if (one := world.agents.get(agent)) and one.mind}
        parts = {(own, at): one for own in minds for at, one in minds[own].parts.items() if one.is_own}
        rules = [cls for cls in code.classes if ("", getattr(cls, "section", None)) in sources]
        functions = [inspect.unwrap(one.run) for one in code.functions.values()]
        for lead, suspects in (
            ("", [*(parts[source] for source in sources if source in parts), *rules]),
            ("Perhaps the cause: ", parts.values()),
            ("Perhaps the cause: ", [*code.nodes.values(), *code.classes, *functions]),
        ):
            if lines := [f"{lead}{line}" for suspect in suspects for line in _unsaved_in(suspect)]:
                return list(dict.fromkeys(lines))[:_MOST_LINES]
        return ["The cause is not known: no use of Python's dice, a clock or a changed global was found."]


def _changed_files(was: Project, now: Project) -> Iterator[str]:
    """A recording's file has only those that its run needs, so one that has been added is no news."""
    for file, source in was.code.sources.items():
        if is_python(file) and now.code.sources.get(file) != source:
            yield f"{file} has changed."
    for file, document in was.documents.items():
        if file not in now.documents:
            yield f"{file} has gone."
        elif document is not now.documents[file]:
            for place, *values in places_that_differ(document, now.documents[file]):
                before, after = ("unset" if one is ... else _short(json.dumps(one)) for one in values)
                yield f"{file}: {_path(place)} was {before}, and is {after}."


def _unsaved_in(suspect: Any) -> Iterator[str]:
    """Of a part, a class or a function."""
    cls: Any = type(suspect) if isinstance(suspect, Part) else suspect
    for phrase in unsaved_inputs(getattr(cls, "behaviour", cls)):
        yield f"{cls.__name__} {phrase}, which a rewind does not take back."
    if isinstance(suspect, Part):
        for name, what in save_part(suspect, dict)[1].items():
            yield f"{cls.__name__}.{name} holds {what}, which cannot be saved."


def _path(place: tuple[Any, ...]) -> str:
    return "".join(f"[{step}]" if type(step) is int else f".{step}" for step in place).lstrip(".")


def _short(text: str) -> str:
    return shortened(text, _MOST_LETTERS)
