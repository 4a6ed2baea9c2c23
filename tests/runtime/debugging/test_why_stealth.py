"""Why, asked about the examples' stealth scenarios, leads to each cause."""

from functools import cache

import pytest

from behaviours.engine.clock import frames
from runtime import open_project
from runtime.debugging.event_index import EventIndex
from runtime.debugging.why.explaining import explain
from runtime.debugging.why.lines import as_text
from runtime.features.senses.commands import MakeNoise
from runtime.recording.recorder import Recorder
from runtime.scenarios.debug_run import DebugRun
from runtime.scenarios.running import world_of

project_of = cache(open_project)


def answer(scenario, agent, second, title, entity="", commands=()):
    """The sections whose titles start so."""
    game, _, name = scenario.rpartition("/")
    world = world_of(DebugRun(name).stage(project_of(game or "manor")), 0)
    for frame, command in commands:
        world.send(command, frame)
    recorder = Recorder(world)
    for _ in range(frames(second)):
        recorder.step()
    sections = explain(EventIndex(recorder.recording, world), agent, recorder.recording.latest, "", entity)
    return as_text(one for one in sections if one.title.startswith(title))


@pytest.mark.parametrize(
    ("scenario", "agent", "second", "title", "steps"),
    [
        (
            "water_flask",
            "sentry",
            2,
            "Cannot see",
            ["light there was 0.1", "lodge_lamp is out", "thief's water"],
        ),
        ("shadow", "sentry", 0.5, "Cannot see", ["light there was", "shaded from stable_lamp by the wall"]),
        ("torch", "sentry", 1.5, "Sees", ["from garden_guard's torch"]),
        ("amiss_theft", "sergeant", 2, "Cannot see", ["garden_door at (14, 25) blocks the line"]),
        ("amiss_theft", "sergeant", 2, "Evidence", ["noticed scullery_key", "thief used scullery_key"]),
        ("amiss_chest", "sentry", 2, "Is wary", ["raised from 0", "noticed tack_chest", "thief set emptied"]),
        ("locked_out", "sentry", 3, "Things", ["m short of", "wicket is in the way: it is locked"]),
        ("full_bench", "third", 1, "Things", ["cannot use bench_2: it is taken by first and second"]),
        ("cut_bell", "watchman", 8, "Its latest", ["it has been disabled", "A poke set disabled (of bell)"]),
        (
            "bell",
            "wat",
            5,
            "Running",
            ["To the bell failed", "hob's Go and ring began the bell cooldown, of 50"],
        ),
        ("pebble", "sentry", 2, "Is suspicious", ["by the pebble", "thief's pebble landed"]),
        ("two_thieves", "sentry", 0.5, "Sees", ["has_tag(candidate, 'armed')", "accomplice 2, thief 1"]),
        ("stale_scent", "dog", 16, "Finds no", ["thief's scent faded here", "14.0 s after it was left"]),
        ("one_speaker", "hob", 1, "Speech", ["said nothing on the topic noise: wat was speaking"]),
        ("caught", "sentry", 2, "Speech", ["broke off its line", "it had a more urgent one"]),
        ("called_in", "extra", 5.9, "extra is not", ["It despawns", " started"]),
        ("courtyard/blast", "guard", 2.2, "Is alert", ["heard the explosion", "rifleman's grenade went off"]),
        ("courtyard/body", "other", 3, "Running", ["told by guard", "guard noticed the body of victim"]),
    ],
)
def test_why_leads_to_the_cause(scenario, agent, second, title, steps):
    text = answer(scenario, agent, second, title)
    for step in steps:
        assert step in text
        text = text[text.index(step) :]


def test_one_who_is_hidden_is_not_said_to_be_in_the_dark():
    text = answer("hiding_place", "giles", 2.2, "Cannot see")
    assert "it was hidden in gallery_closet" in text and "light" not in text


def test_a_door_that_was_shut_again_says_who_shut_it_and_not_that_it_cannot_be_seen():
    text = answer("amiss_door", "sentry", 4, ("lodge_door", "Cannot see lodge_door"), "lodge_door")
    assert "lodge_door was put right" in text and "sentry set open (of lodge_door) to false" in text
    assert "Cannot see" not in text


def test_a_partners_footsteps_do_not_hide_a_noise_that_was_missed():
    far_off = [(5, MakeNoise((3.5, 32.5), 3.0, "pebble"))]
    text = answer("abreast", "wat", 3, "Did not hear", commands=far_off)
    assert "Did not hear the pebble" in text and "footsteps" not in text
