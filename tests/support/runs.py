"""Short ways to record a run and ask about it."""

import json
import struct
import zlib

from runtime import World
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.mistakes import Lookout
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import as_text
from runtime.targets.run import Run


def run_of(project, *points, seed=0, **more):
    return Run(World(project, seed=seed), Breakpoints(points), **more)


def play(run, until, commands=(), each=None):
    """Runs live to a frame, through any breakpoints, sending each command in its frame."""
    waiting = [sent for sent in commands if sent[0] >= run.recording.end]
    while run.recording.end < until or not run.is_live:
        while run.is_live and waiting and waiting[0][0] == run.recording.end:
            run.send(waiting.pop(0)[1])
        if each and run.is_live:
            each(run)
        run.advance()
    return run


def hits(run, until):
    """Each breakpoint's hit up to a frame."""
    found = []
    while run.recording.end < until or not run.is_live:
        found += filter(None, [run.advance()])
    return found


def why(run, agent, node="", entity=""):
    lookout = Lookout(run.event_index)
    lookout.read(run.moment.frame)
    return as_text(explain(run.event_index, agent, run.moment, node, entity, lookout.mistakes))


def view_of(run):
    """All that the panels show."""
    world, seen = run.snapshot, {}
    for agent in world.agents.values():
        own = seen[agent.id] = {"keys": repr(agent.keys), "branch": agent.branch, "task": agent.task}
        own |= {
            "possessed": agent.is_possessed,
            "team": agent.team,
            "radius": agent.radius,
            "path": agent.path,
        }
        own |= {"pose": (*agent.at, agent.facing, agent.health, world.bodies["seen"][agent.row])}
    return list(world.entities), world.grid.tiles.tobytes(), world.project.documents, seen


def next_event(run, agent, kinds, start):
    events = run.recording.events(start, run.recording.latest.event, agent)
    return next((event for event in events if event.kind in kinds), None)


def with_header(path, target, **changes):
    data, start = path.read_bytes(), len(b"Skulk recording\n")
    end = start + 8 + struct.unpack_from("<I", data, start)[0]
    header = json.dumps(json.loads(zlib.decompress(data[start + 8 : end])) | changes).encode()
    packed = zlib.compress(header)
    target.write_bytes(data[:start] + struct.pack("<II", len(packed), len(header)) + packed + data[end:])
    return target


def check_past_and_saves(project, frames, commands, shown, every=37):
    """The past must be as it was live, and a save have the same future. Gives the run, and all it showed."""
    seen, saves = {}, {}

    def note(run):
        if (frame := run.live.frame) % every == 0:
            seen[frame], saves[frame] = shown(run.live), json.loads(json.dumps(run.live.save()))

    run, world = play(run_of(project), frames, commands, note), World(project)
    for frame, state in saves.items():
        world.restore(state)
        for due, command in commands:
            if due > frame:
                world.send(command, due)
        world.step(frames - frame)
        assert world.state_hash() == run.live.state_hash()
    for frame, live in seen.items():
        run.seek_frame(frame)
        assert shown(run.snapshot) == live
    return run, list(seen.values())
