"""What a run notes so that it can be compared with a run of another revision, in another process."""

import re
from hashlib import blake2b
from operator import itemgetter

import msgspec
import numpy as np

from behaviours.engine.events import Event
from behaviours.trace.differences import NOT_BEHAVIOUR
from behaviours.trace.kinds import EventKind
from runtime.debugging.differences import path_words
from runtime.debugging.outline import outline_of
from runtime.debugging.sentences import key_title, told_in
from runtime.scenarios.frames import Frame, Happening
from runtime.snapshots.event_kinds import event_kinds

DIGEST_BYTES = 8
_POSE = ("x", "y", "facing")  # Not health: more of it is no behaviour, and losing some is an event.


class Brief(msgspec.Struct, frozen=True):
    """What a series' runs are to observe."""

    renamed: dict[str, str] = {}  # Old names and new. Each pair counts as one name.
    # By scenario and seed, a frame to describe. Such a run stops there, and is not judged.
    frames: dict[str, dict[int, int]] = {}


class Deed(msgspec.Struct, frozen=True, array_like=True):
    """One event of an agent, or its pose."""

    gist: str  # Equal in two runs if they did the same.
    words: str
    subject: str = ""  # As the event has it: a node's address, or a key's label.
    about: str = ""  # The node or key, for people.


class Observation(msgspec.Struct, frozen=True):
    """A digest of each frame of a run, or else all that happened in one frame."""

    events: bytes = b""
    poses: bytes = b""
    deeds: dict[str, list[Deed]] = {}  # By agent, in the order of their turns.
    places: dict[str, Deed] = {}


class Observer:
    """The maker of one run's `Observation`."""

    def __init__(self, brief: Brief, scenario: str, seed: int) -> None:
        self._renamed, self._wanted = brief.renamed, brief.frames.get(scenario, {}).get(seed)
        names = "|".join(map(re.escape, sorted(brief.renamed, key=len, reverse=True)))
        self._old_names = re.compile(rf"(?<!\w)(?:{names})(?!\w)") if names else None
        self._events, self._poses = bytearray(), bytearray()
        self._described: Observation | None = None
        self._ids: list[str] = []
        self._rows, self._roll = np.zeros(0, int), b""

    @property
    def observation(self) -> Observation:
        return self._described or Observation(bytes(self._events), bytes(self._poses))

    def look(self, frame: Frame) -> bool:
        """Returns whether the run has shown all that is wanted of it."""
        if self._wanted is None:
            # By agent, since the order of their turns is not something that any of them did.
            gists = [(self._named(one.agent), self._gist(one)) for one in _behaviour(frame)]
            self._events += _digest(ascii(sorted(gists, key=itemgetter(0))).encode())
            self._poses += _digest(self._pose_table(frame).tobytes() + self._roll)
        elif frame.number == self._wanted:
            self._described = Observation(deeds=self._deeds(frame), places=self._places(frame))
        return self._described is not None

    def _named(self, text: str) -> str:
        return self._old_names.sub(lambda found: self._renamed[found[0]], text) if self._old_names else text

    def _gist(self, one: Happening) -> str:
        return f"{one.kind} {self._named(f'{one.subject} {one.detail!r}')}"

    def _pose_table(self, frame: Frame) -> np.ndarray:
        """A row for each of `_POSE`, with the agents in the order of their ids."""
        world = frame.world
        if (ids := list(world.agents)) != self._ids or frame.happenings:
            ordered = sorted(ids, key=self._named)
            self._rows = np.array([world.agents[own].row for own in ordered], int)
            self._ids, self._roll = ids, ascii(list(map(self._named, ordered))).encode()
        return np.array([world.bodies[column][self._rows] for column in _POSE], np.float64) + 0.0

    def _places(self, frame: Frame) -> dict[str, Deed]:
        poses = zip(
            sorted(map(self._named, frame.world.agents)), self._pose_table(frame).T.tolist(), strict=True
        )
        return {
            own: Deed(
                repr((x, y, facing)), f"is at ({x:.2f}, {y:.2f}), facing {facing:.1f}°", about="its place"
            )
            for own, (x, y, facing) in poses
        }

    def _deeds(self, frame: Frame) -> dict[str, list[Deed]]:
        kinds, deeds = event_kinds(frame.world.project), dict[str, list[Deed]]()
        for one in _behaviour(frame):
            agent = frame.world.agents.get(one.agent)
            outline = outline_of(agent.spec.plan) if agent and agent.spec.plan else None
            kind = kinds.get(one.kind) or EventKind(one.kind, "", "{kind} {it}")
            event = Event(0, frame.number, one.agent, one.kind, one.subject, one.detail, None)
            words = path_words(event) if one.kind == "path" else told_in(outline, event, kind)[0]
            if kind.group == "keys":
                about = f"key {key_title(one.subject)}"
            elif outline and one.subject in outline.plan.parts:
                about = f"node {outline.name(one.subject)}"
            else:
                about = "its path" if one.kind == "path" else kind.group
            deeds.setdefault(self._named(one.agent), []).append(
                Deed(self._gist(one), words, one.subject, about)
            )
        return deeds


def _behaviour(frame: Frame) -> list[Happening]:
    """Without the set-up's removal of those whom the scenario leaves out."""
    found = [one for one in frame.happenings if one.kind not in NOT_BEHAVIOUR]
    if frame.number == 0:
        return [one for one in found if not one.agent or one.agent in frame.world.entities]
    return found


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=DIGEST_BYTES).digest()
