"""What was stored of a small world that uses all the stealth features opens whole."""

import json
from pathlib import Path

from runtime import World, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.features.evidence.rules import findings_of
from runtime.features.light.traits import LightTraits
from runtime.features.searching.traits import map_of
from runtime.features.things.rules import holders_of, items_of
from runtime.features.trails.traits import marks_of
from runtime.lint.checking import check_project
from runtime.targets.run import Run
from tests.support.runs import why

SAMPLES = Path(__file__).parents[1] / "samples"


def check_end_of_run(world):
    assert list(world.agents) == ["guard", "maid", "thief", "dog#1"]
    assert not bodies_of(world)["cook"].is_dead and loads_of(world) == {"thief": "cook"}
    assert items_of(world.agents["thief"]) == ("key",) and not items_of(world.entities["cook"])
    assert LightTraits.of(world).shining == {"lamp#1"}
    assert findings_of(world.agents["guard"])["lamp"].kind == "lamp_out"
    assert [(one.agent, one.is_staying) for one in holders_of(world, "bed")] == [("maid", True)]
    assert map_of(world, "house").origin == (15.5, 8.5) and marks_of(world).trails
    assert [world.agents[own].task for own in ("guard", "dog#1")] == ["Play Pose", "Hold Formation"]


def test_the_saved_state_is_restored_and_goes_on():
    world = World(project := open_project(SAMPLES / "stealth-1"))
    assert not check_project(project)
    world.restore(json.loads((SAMPLES / "state-1-stealth.json").read_text("utf-8")))
    check_end_of_run(world)
    world.step(30)
    check_end_of_run(world)


def test_the_recording_is_shown_explained_and_resumed():
    run = Run(read_recording(SAMPLES / "recording-2-stealth.skulkrec"), Breakpoints(()))
    run.seek_frame(199)
    check_end_of_run(run.snapshot)
    assert "guard spawned it" in why(run, "dog#1") and "thief is carrying it" in why(run, "cook")
    assert run.resume(199)
    check_end_of_run(run.live)
