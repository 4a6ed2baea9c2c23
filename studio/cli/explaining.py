"""`skulk explain`. It imports nothing that only running a world needs."""

import json
from pathlib import Path
from typing import Any

import msgspec

from behaviours.assets.problems import BadInput, Problem, quoted, unknown
from behaviours.assets.wording import first_few
from behaviours.engine.plan import TreePlan
from behaviours.trace.words import brief, seconds
from runtime.debugging.event_index import EventIndex
from runtime.debugging.mistakes import Lookout
from runtime.debugging.outline import own_id
from runtime.debugging.reading import read_recording
from runtime.debugging.why.as_data import FORMAT, line_data, sections_data
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import Line, Section, as_text
from runtime.kernels.modes import uncompiled
from runtime.platform.terminal import say
from runtime.snapshots.recording import Recording
from studio.cli.messages import tell

_MOST_NAMED = 40


def opened(path: Path) -> Recording:
    recording = read_recording(path)
    if not recording.is_whole:
        message = f"it is cut short or damaged; it is whole up to frame {recording.end:,}"
        tell([Problem(str(path), (), message, "warning")])
    if recording.caveat:
        tell([Problem(str(path), (), recording.caveat, "warning")])
    return recording


@uncompiled()
def summarise(path: Path, as_json: bool = False) -> None:
    """Who is in a recording and what went wrong, so that one knows what to ask about."""
    recording = opened(path)
    event_index = EventIndex(recording)
    lookout = Lookout(event_index)
    lookout.read(recording.end)
    agents = list(event_index.snapshot_at(recording.latest).agents)
    lines = [Line(one.text, one.event, one.part, is_mistake=True) for one in lookout.mistakes]
    if as_json:
        run = {
            "level": recording.level,
            "seed": recording.seed,
            "first": recording.first,
            "end": recording.end,
        }
        _print_json(run | {"agents": agents, "warnings": [line_data(line) for line in lines]})
        return
    level = recording.level or "No level"
    say(f"{level}, seed {recording.seed}: frames {recording.first:,} to {recording.end:,}")
    say(f"Agents at the end: {first_few(agents, _MOST_NAMED) or 'none'}")
    print(f"\n{as_text([Section('Warnings' if lines else 'No warnings.', lines)])}")
    print("\nAdd --agent ID, and --frame N, to ask why.")


@uncompiled()
def explain_agent(
    path: Path, agent: str, frame: int | None, node: str, entity: str, as_json: bool = False
) -> None:
    recording = opened(path)
    frame = recording.end if frame is None else frame
    if not recording.first <= frame <= recording.end:
        held = f"the recording holds frames {recording.first:,} to {recording.end:,}"
        raise BadInput(Problem(str(path), ("--frame",), f"there is no frame {frame:,}: {held}"))
    event_index, moment = EventIndex(recording), recording.end_of(frame)
    known = event_index.snapshot_at(moment).ids
    if not {agent, entity or agent}.issubset(known):  # It may come later.
        known = event_index.snapshot_at(recording.latest).ids
    for flag, name in (("--agent", agent), ("--see", entity)):
        if name not in known and (name or flag == "--agent"):
            raise BadInput(Problem(str(path), (flag,), unknown("agent", name, known)))
    found = event_index.snapshot_at(moment).agents.get(agent)
    when = "with all that happened in it" if frame < recording.end else "where the recording ends"
    heading = f"{agent} at frame {frame:,} ({seconds(frame)}), {when}"
    values = found.keys if found else {}
    if (
        found
        and "x" in (columns := recording.chunk_at(frame).columns)
        and ("placed" not in columns or found.world.has_place(found))
    ):
        heading += f": at {brief(found.at)}, facing {found.facing:.0f}°"
    address = _address_of(node, found.spec.plan, str(path)) if node and found else ""
    lookout = Lookout(event_index, agent)
    lookout.read(frame + 1)
    sections = explain(event_index, agent, moment, address, entity, lookout.mistakes)
    if as_json:
        _print_json({"agent": agent, "frame": frame, "keys": values, "sections": sections_data(sections)})
        return
    say(heading)
    if keys := ", ".join(f"{label} = {brief(value) or 'empty'}" for label, value in values.items()):
        say(f"Keys: {keys}")
    print(f"\n{as_text(sections)}")


def _print_json(data: dict[str, Any]) -> None:
    """In ASCII, so that no terminal's encoding, and no control character in a name, can spoil it."""
    strict = msgspec.json.encode({"format": FORMAT} | data, enc_hook=str)  # With null for what is not finite.
    print(json.dumps(json.loads(strict), indent=2))


def _address_of(name: str, plan: TreePlan | None, file: str) -> str:
    """A node by its address, its id or its name."""
    parts = plan.parts.values() if plan else ()
    names = {part.address: (part.address, own_id(part.address), part.name, part.title) for part in parts}
    for way in range(4):
        found = [address for address, own in names.items() if own[way] == name]
        if len(found) > 1:
            message = f"{quoted(name)} fits several nodes; give one of {', '.join(found[:8])}"
            raise BadInput(Problem(file, ("--node",), message))
        if found:
            return found[0]
    known = [word for part in parts for word in (part.address, part.name)]
    raise BadInput(Problem(file, ("--node",), unknown("node", name, known)))
