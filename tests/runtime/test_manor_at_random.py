"""The features hold together, whatever a player and a designer do to the manor."""

import json
import os
import random

import pytest

from behaviours.bodies.body import PLAYER
from runtime import World, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.features.light.traits import LightTraits
from runtime.features.searching.traits import SearchTraits, goals_of
from runtime.features.things.rules import holders_of
from runtime.features.things.systems import Things
from runtime.features.things.traits import ThingTraits
from runtime.features.things.using import PASSING
from runtime.recording.files import save_recording
from runtime.recording.rerunning import verify
from runtime.targets.run import Run
from tests.support.manor_play import ManorPlay
from tests.support.runs import why

SEEDS = range(int(os.environ.get("SKULK_FIRST_SEED", 0)), int(os.environ.get("SKULK_SEEDS", 1)))
FRAMES = 360


def shown(world):
    """What is exact in a recording, by name; and the places, which are not."""
    things, light, searches = (kind.find(world) for kind in (ThingTraits, LightTraits, SearchTraits))
    exact = {"state": world.game_state, "solid": world.grid.solid.tobytes(), "agents": list(world.agents)}
    exact |= {"lamps": light and sorted(light.shining), "searches": searches and sorted(searches.maps())}
    exact |= {f"keys of {own}": things.keys_of(own) for own in things.placed} if things else {}
    exact |= {f"tags of {own}": (one.tags, one.team) for own, one in world.entities.items()}
    for own, agent in world.agents.items():
        exact[f"tree of {own}"] = repr(agent.keys), agent.branch
        exact[f"hiding place of {own}"] = things and things.hiding_place_of(agent)
    return exact, [part for one in world.entities.values() for part in one.at]


def leaks_in(world):
    """Whatever is held for an agent, or by a task, that has gone or stopped."""
    things, leaks = Things.find(world), []
    for job in (job for held in things.holding.values() for job in held) if things else ():
        agent = world.agents.get(job.agent)
        tasks = [one.plan.address for one in agent.mind.running()] if agent and agent.mind else []
        if not agent or job.thing not in world.entities or job.owner not in (PLAYER, PASSING, *tasks):
            leaks.append(job)
        elif job.agent not in [one.agent for one in holders_of(world, job.thing)]:
            leaks.append(("unpublished", job))
    leaks += [
        one for one in loads_of(world).items() if one[0] not in world.agents or one[1] not in world.entities
    ]
    leaks += sorted(bodies_of(world).keys() ^ world.out_of_play.keys())
    leaks += [own for own in world.dulled if not (things and own in things.jobs)]
    goals = (goal for team in world.teams for goal in goals_of(world, team))
    return leaks + [goal for goal in goals if goal.agent not in world.agents]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_can_be_rewound_restored_and_replayed(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    project, rng = open_project("manor"), random.Random(seed)
    level = (levels := project.library.names("levels"))[seed % len(levels)]
    run = Run(world := World(project, level, seed), Breakpoints(()))
    play, seen, saved_at = ManorPlay(world, rng), {}, rng.randrange(FRAMES // 2, FRAMES)
    for frame in range(FRAMES):
        if frame == saved_at:
            state, done = json.loads(json.dumps(world.save())), len(world.history)
        for command in play.commands() if rng.random() < 0.15 else ():
            run.send(command)
        if rng.random() < 0.04:
            seen[frame] = shown(world)
        run.advance()
        assert leaks_in(world) == [], frame
    assert len(world.history) > 20

    restored = World(project, level, seed)
    restored.restore(state)
    for frame, command in world.history[done:]:
        restored.send(command, frame)
    restored.step(FRAMES - saved_at)
    assert list(restored.log.since(state["trees"]["events"])) == list(
        world.log.since(state["trees"]["events"])
    )
    assert restored.save() == world.save()

    save_recording(path := tmp_path / "run.skulkrec", run.recording, world.state_hash())
    assert verify(read_recording(path))[1] is None

    for frame, (exact, places) in seen.items():
        run.seek_frame(frame)
        past = shown(run.snapshot)
        assert past[0] == exact, frame
        assert past[1] == pytest.approx(places, abs=1e-3), frame
        agents = [*run.snapshot.agents, *run.snapshot.out_of_play]
        why(run, rng.choice(agents), entity=rng.choice(list(run.snapshot.entities)))
