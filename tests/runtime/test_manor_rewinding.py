"""The manor's past shows what was live, and going on from it gives the same future."""

import os
import random

import pytest

from runtime import Aim, Jump, SetGait, Steer, Teleport, Use, World, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.features.bodies.commands import KnockOut, PickUp, PutDown
from runtime.features.light.traits import LightTraits
from runtime.features.senses.perceiving import level_of
from runtime.features.things.commands import UseThing
from runtime.features.things.traits import ThingTraits
from runtime.targets.run import Run
from tests.support.runs import play, view_of, why

GAME, FRAMES = open_project("manor"), 600
LEVELS = ("grounds", "ground_floor", "upper_floor")


def burglary(world, rng):
    """The thief fells someone, and then turns up at one thing after another."""
    things = sorted(ThingTraits.of(world).placed)
    sent = [(1, KnockOut("sergeant")), (2, Teleport("thief", world.agents["sergeant"].at))]
    sent += [(4, PickUp("thief", "sergeant")), (70, Teleport("thief", world.agents["watchman"].at))]
    sent += [(80, PutDown("thief"))]
    for frame in range(150, FRAMES, 60):
        at = world.entities[thing := rng.choice(things)].at
        deeds = [Use("thief", "pebble", at), Use("thief", "water_flask", at), Jump("thief")]
        deeds += [SetGait("thief", rng.choice(["crouch", "sprint"])), Aim("thief", rng.uniform(0, 360))]
        sent += [(frame, Teleport("thief", at)), (frame + 1, UseThing("thief", thing))]
        sent += [(frame + 35, rng.choice(deeds)), (frame + 45, Steer("thief", (rng.uniform(-1, 1), 1)))]
        sent += [(frame + 59, Steer("thief", (0, 0)))]
    return sent


def seen(run):
    world, (entities, _, _, agents) = run.snapshot, view_of(run)
    minds = {own: (view["keys"], view["branch"], view["task"]) for own, view in agents.items()}
    lights = [round(LightTraits.of(world).light_at((x, y)), 3) for x in range(2, 44, 6) for y in (6, 20, 26)]
    return entities, minds, [level_of(one) for one in world.agents.values()], lights, world.game_state


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 3))))
def test_a_burglary_rewinds_and_its_past_shows_what_was_live(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    rng, views = random.Random(seed), {}
    run, frames = Run(World(GAME, LEVELS[seed % 3], seed), Breakpoints(())), rng.sample(range(FRAMES), 12)

    def note(run):
        if run.moment.frame in frames:
            views[run.moment.frame] = seen(run)

    hashed = play(run, FRAMES, burglary(run.live, rng), note).live.state_hash()
    assert {"knocked_out", "saw", "used"} <= {event.kind for event in run.live.events()}
    for frame in frames:
        run.seek_frame(frame)
        assert seen(run) == views[frame]
    for agent in run.snapshot.agents:
        assert "because\n\n" not in why(run, agent)
    for frame in frames[:2]:
        assert run.resume(frame) and play(run, FRAMES).live.state_hash() == hashed
