"""The example game, whose guards are those of the `practice` example."""

import json
import os
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest
from pygame import Vector2

from examples.night_watch.__main__ import PRACTICE
from examples.night_watch.heist import Controls, Heist
from examples.night_watch.yard import SOLID, tile_of
from runtime import Teleport, World, open_project

STILL = Controls(Vector2())
GLIMPSE = {100: (14, 1.5), 150: (2.5, 20.5)}  # By frame: in front of a guard, and then in a thicket.


@pytest.fixture
def heist():
    return Heist(PRACTICE)


def wait(heist, frames):
    for _ in range(frames):
        heist.update(STILL)


def test_its_guards_are_the_practice_example_itself():
    assert open_project("practice").folder.resolve() == PRACTICE.resolve()


def test_a_guard_patrols_chases_searches_and_gives_up_as_in_skulks_world(heist):
    world, ours, theirs = World(open_project("practice")), [], []
    for frame in range(1500):
        if frame in GLIMPSE:
            heist.player.at = Vector2(GLIMPSE[frame])
            world.send(Teleport("scout", GLIMPSE[frame]))
        heist.update(STILL)
        world.step()
        for seen, keys in ((ours, heist.runner.agents["north"].keys), (theirs, world.agents["north"].keys)):
            seen.append(tuple(keys[name] for name in ("state", "target", "last_seen", "searches")))
        assert all(heist.yard.symbol(tile_of(one.at)) not in SOLID for one in heist.figures.values())
    assert ours[:300] == theirs[:300]
    assert [keys for keys, _ in groupby(ours)] == [keys for keys, _ in groupby(theirs)]
    assert [state for state, _ in groupby(keys[0] for keys in ours)] == ["calm", "alert", "searching", "calm"]


@pytest.mark.parametrize(("is_running", "state"), [(False, "calm"), (True, "searching")])
def test_a_guard_hears_running_behind_him_and_not_sneaking(heist, is_running, state):
    heist.player.at = Vector2(5.5, 2.5)
    for _ in range(25):
        heist.update(Controls(Vector2(0, 1), is_running))
    assert heist.states["north"] == state


def test_a_pebble_draws_a_guard_to_where_it_lands(heist):
    heist.player.at = Vector2(2.5, 2.5)
    heist.update(Controls(Vector2(), throws_at=Vector2(6, 4.5)))
    wait(heist, 180)
    assert heist.figures["north"].at.distance_to((6, 4.5)) < 0.8


def test_one_who_is_caught_can_start_again_and_get_away(heist):
    heist.player.at = Vector2(10, 1.5)
    wait(heist, 150)
    assert heist.outcome == "caught"
    heist.restart()
    for place in (*heist.gems, heist.hatch):
        assert heist.outcome == ""
        heist.player.at = Vector2(place)
        wait(heist, 1)
    assert heist.outcome == "escaped"


def test_it_draws_and_plays_a_script_with_nothing_of_skulk_but_behaviours(tmp_path):
    script = tmp_path / "cues.json"
    script.write_text(json.dumps([{"frame": 0, "put": [10, 1.5], "throw": [14, 2]}]))
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["levels", "runtime", "studio", "numba", "PySide6"]))
from examples.night_watch.__main__ import main
for more in (["--headless", "--frames", "200"], ["--frames", "40"]):
    sys.argv = ["night_watch", "--fast", "--script", {str(script)!r}, *more]
    main()
"""
    root, environment = Path(__file__).parents[3], os.environ | {"SDL_VIDEODRIVER": "dummy"}
    done = subprocess.run([sys.executable, "-c", program], cwd=root, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert b"1 north alert" in done.stdout and b"game caught" in done.stdout
