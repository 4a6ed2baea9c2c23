"""Makes a scenario of a stretch of a recording."""

import json
import math
from collections.abc import Iterator
from itertools import groupby

import msgspec

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.library import asset_name
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.plan import PartPlan
from behaviours.trace.words import seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.lanes import Lane
from runtime.debugging.outline import own_id
from runtime.recording.rerunning import cues_of
from runtime.scenarios.document import LONGEST
from runtime.scenarios.staging import Stage
from runtime.scenarios.support import death_kinds
from runtime.world.command import Command
from runtime.world.commands import EditAssets, Spawn

TENTH = FRAMES_A_SECOND // 10  # Times that are whole tenths of a second read well.
_SET_UP = ("level", "room", "only", "agents", "stubs")
_SLACK = 1  # Seconds by which what happened may come later.
_MOST = 30  # Steps of the order, branches that must not run, and deaths.


def kept(event_index: EventIndex, agent: str | None, stretch: range, stage: Stage | None = None) -> Document:
    """It replays all the input from the start, and expects what `agent` did in these frames.

    `stage` is the scenario that the recording is of, if any. Raises `ValueError` if there is nothing to keep.
    """
    recording = event_index.recording
    length = math.ceil(stretch.stop / FRAMES_A_SECOND) + _SLACK
    if recording.first > 0:
        raise ValueError("The start of this run is no longer recorded, so it cannot be replayed.")
    if length > LONGEST:
        raise ValueError(f"A scenario runs for at most {LONGEST:,} s.")
    expect = [*(_conduct(event_index, agent, stretch) if agent else ()), *_endings(event_index, stretch)]
    if not expect:
        raise ValueError("There is nothing to expect of this stretch. Watch an agent that has a tree.")
    own = stage.project.documents[stage.project.library.file("scenarios", stage.name)] if stage else {}
    span = f"{seconds(stretch.start)} to {seconds(stretch.stop)}"
    set_up = {name: own[name] for name in _SET_UP if name in own}
    return {
        "format": FORMAT,
        "description": f"Kept from a run: what {agent or 'the game'} did from {span}.",
        **({} if "room" in set_up else {"level": recording.level}),
        **set_up,
        "seconds": length,
        "seed": recording.seed,
        "inputs": list(_inputs(event_index, stretch.stop, stage.setting_up if stage else 0)),
        "expect": expect,
    }


def _inputs(event_index: EventIndex, end: int, skipped: int) -> Iterator[Document]:
    """Without live edits, and without what was refused."""
    recording = event_index.recording
    fates: list[dict[str, str]] = []  # For each command, the kinds and subjects of the events after it.
    is_input = False
    for event in recording.events(0, recording.first_in(end)):
        if event.kind == "command":
            fates.append({})
            is_input = True
        elif event.kind == "sent":  # What follows is a node's doing.
            is_input = False
        elif is_input and event.kind in ("reject", "spawn"):
            fates[-1].setdefault(event.kind, event.subject)
    for (frame, command), fate in list(zip(cues_of(recording, 0), fates, strict=False))[skipped:]:
        if not isinstance(command, EditAssets) and "reject" not in fate:
            named = Spawn(command.fields | {"id": fate["spawn"]}) if isinstance(command, Spawn) else command
            yield {"time": _time(frame), **_fields(named)}


def _fields(command: Command) -> Document:
    usual = {one.name for one in msgspec.structs.fields(command) if getattr(command, one.name) == one.default}
    return {name: raw for name, raw in json.loads(msgspec.json.encode(command)).items() if name not in usual}


def _conduct(event_index: EventIndex, agent: str, stretch: range) -> Iterator[Document]:
    """The branches of the root that it went through, and those that it kept out of."""
    outline = event_index.outline(agent, stretch[-1]) or event_index.outline(agent, stretch[0])
    if outline is None:
        return
    lane, parts = Lane(event_index, agent), outline.plan.parts
    lane.catch_up()
    met = [
        one
        for one in lane.stretches
        if one.start < stretch.stop and (one.end is None or one.end >= stretch.start)
    ]
    lasting = (one.address for one in met if one.end is None or one.end > max(one.start, stretch.start))
    steps = [_running(agent, parts[address]) for address, _ in groupby(lasting) if address in parts]
    after = {"after": _time(stretch.start)} if stretch.start else {}
    if steps:
        yield {"when": "in_order" if len(steps) > 1 else "eventually", **after, "that": steps[:_MOST]}
    avoided = [one for one in outline.plan.root.children if all(one.address != ran.address for ran in met)]
    for branch in avoided[:_MOST]:
        yield {
            "when": "never",
            **after,
            "within": _time(len(stretch) - len(stretch) % TENTH or len(stretch)),
            "that": [_running(agent, branch)],
        }


def _endings(event_index: EventIndex, stretch: range) -> Iterator[Document]:
    recording = event_index.recording
    events = list(recording.events(recording.first_in(stretch.start), recording.first_in(stretch.stop)))
    fatal = death_kinds()
    deaths = [{"type": "dead", "agent": one.agent} for one in events if one.kind in fatal]
    outcomes = [
        {"type": "outcome", "outcome": one.subject} for one in events if one.kind == "outcome" and one.frame
    ]
    yield from ({"when": "eventually", "that": [fact]} for fact in (*deaths[:_MOST], *outcomes))


def _running(agent: str, part: PartPlan) -> Document:
    return {"type": "node", "agent": agent, "tree": asset_name(part.file), "node": own_id(part.address)}


def _time(frames: int) -> float:
    return round(frames / FRAMES_A_SECOND, 3) if frames % FRAMES_A_SECOND else frames // FRAMES_A_SECOND
