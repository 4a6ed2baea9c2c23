"""Why reads only what a question reaches, and answers as if it had read everything."""

import random
import sys

import pytest

from behaviours.trace import event_blocks, stored_chunks
from behaviours.trace.event_blocks import SHARED
from runtime import open_project
from runtime.debugging import agent_events
from runtime.debugging.event_index import EventIndex
from runtime.debugging.recorded import RecordedAgent, RecordedSnapshot
from runtime.debugging.why.explaining import explain
from runtime.recording.files import save_recording
from runtime.world.commands import EditAssets, Spawn
from tests.support.crowds import crowd
from tests.support.random_commands import FRAMES, random_commands
from tests.support.runs import play, run_of
from tests.support.worlds import SAMPLES


@pytest.fixture(scope="module")
def edited_run():
    project = open_project("practice")
    return play(run_of(project, seed=4), FRAMES, random_commands(4, project))


def calls_of(monkeypatch, owner, name):
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: calls.append(given) or function(*given, **named))
    return calls


@pytest.mark.parametrize("agent", ["north", "thief", "", SHARED])
def test_each_search_finds_what_a_plain_list_has_though_little_is_kept(edited_run, agent, monkeypatch):
    monkeypatch.setattr(agent_events, "EVENTS_KEPT", 10)
    recording, rng = edited_run.recording, random.Random(agent)
    end = recording.latest.event
    everyone, own = (list(recording.events(0, end, whose)) for whose in (None, agent))
    events, samples = (
        EventIndex(recording).events_of(agent),
        rng.sample(everyone, 4) + own[:: len(own) // 4 + 1],
    )
    for _ in range(300):
        start, stop = sorted(rng.randrange(end + 20) for _ in range(2))
        kinds, subject = (rng.choice(samples).kind, "died"), rng.choice([None, rng.choice(samples).subject])
        before = [one for one in own[::-1] if one.number < stop and subject in (None, one.subject)]
        assert events.latest(kinds, stop, subject) == next((one for one in before if one.kind in kinds), None)
        assert list(events.back_from(stop, subject)) == before
        wanted = [one for one in before if one.kind in kinds and one.number >= start]
        assert list(events.back_from(stop, subject, kinds, start)) == wanted
        assert events.between(start, stop) == [one for one in own if start <= one.number < stop]
    assert events.edits == [one.frame for one in own if one.kind in ("edit", "spawn", "forget")]


def test_an_index_that_follows_a_run_says_what_a_new_one_does():
    project = open_project("practice")
    run, commands = run_of(project, seed=5), random_commands(5, project)
    for frame in range(20, FRAMES, 37):
        play(run, frame, commands)
        for moment in (run.moment, run.recording.end_of(frame // 2)):
            for agent in ("north", "west"):
                new = EventIndex(run.recording, run.live)
                said = [explain(index, agent, moment) for index in (run.event_index, new)]
                kept, fresh = (
                    [(one.title, [line.text for line in one.lines]) for one in own] for own in said
                )
                assert kept == fresh


def test_the_first_question_unpacks_no_more_for_a_longer_run(monkeypatch):
    run, counts = run_of(open_project("practice")), []
    made = calls_of(monkeypatch, event_blocks, "Event")
    for frames in (1500, 6000):
        play(run, frames)
        made.clear()
        explain(EventIndex(run.recording, run.live), "north", run.moment)
        counts.append(len(made))
    assert 0 < counts[1] < 2 * counts[0]


def test_a_search_that_finds_nothing_does_not_go_through_the_run_again(monkeypatch):
    run = play(run_of(open_project("practice")), 1200)
    events, looks = (
        run.event_index.events_of("north"),
        calls_of(monkeypatch, type(run.recording), "chunks_of"),
    )
    for frames, most in ((1200, 25), (1230, 3), (1400, 7)):
        stop = play(run, frames).moment.event
        for subject, kinds in (("no such key", ()), (None, ("died",)), ("root", ("write",))):
            looks.clear()
            assert not list(events.back_from(stop, subject, kinds)) and len(looks) <= most


def test_looking_back_past_an_edit_or_a_spawn_fits_no_crowd_anew(monkeypatch):
    run = play(run_of(crowd(60)), 5)
    index, early = run.event_index, run.moment
    index.snapshot_at(early)
    play(run, 10)
    kind = run.live.project.documents["archetypes/sentry.json"]
    assert run.send(EditAssets({"archetypes/sentry.json": kind | {"speed": 1.25}})) == ""
    fitted = calls_of(monkeypatch, RecordedAgent, "fit")
    edited = play(run, 15).moment
    play(run, 20)
    assert run.send(Spawn({"id": "late", "archetype": "sentry", "at": run.live.agents["sentry 3"].at})) == ""
    for moment in (run.moment, early, edited, run.moment, early):
        world = index.snapshot_at(moment)
        assert (world.agents["sentry 3"].spec.archetype.speed == 1.25) == (moment != early)
        assert ("late" in world.agents) == (moment == run.moment)
    assert {agent.id for agent, *_ in fitted} == {"late"}
    fresh = RecordedSnapshot(run.recording).go_to(run.moment)
    assert index.snapshot_at(run.moment).bodies.rows.tobytes() == fresh.bodies.rows.tobytes()


def test_nothing_is_kept_of_chunks_that_a_run_has_dropped(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    run = play(run_of(open_project("practice")), 300)
    explain(run.event_index, "north", run.recording.end_of(70))
    chunk = run.recording.chunks[1]
    holders = sys.getrefcount(chunk)
    assert holders > 3 and chunk in run.recording.drop_oldest()
    assert sys.getrefcount(chunk) == 2  # This name, and the argument.


def test_explain_unpacks_the_poses_of_only_the_seconds_that_it_speaks_of(skulk, tmp_path, monkeypatch):
    save_recording(tmp_path / "a", play(run_of(open_project("practice")), 1800).recording, "")
    unpacked = calls_of(monkeypatch, stored_chunks, "Motion")
    status, out, _ = skulk("explain", tmp_path / "a", "--agent", "north", "--frame", 930)
    assert status == 0 and "because" in out
    assert 0 < len(unpacked) < 6 and max(chunk.first for chunk, *_ in unpacked) == 900


def test_asking_a_crowd_for_some_kinds_gives_all_the_events_of_those():
    recording = play(run_of(crowd(120)), 90).recording
    everything = list(recording.events(0, recording.latest.event))
    for kinds in [("write",), ("saw", "start"), ("path", "never logged", ""), ("lost",)]:
        expected = [one for one in everything if one.kind in kinds]
        assert expected and list(recording.events(0, recording.latest.event, kinds=kinds)) == expected


def test_the_first_stored_chunks_can_still_be_viewed_and_run_again(skulk):
    path = SAMPLES / "recording-2-stored.skulkrec"
    assert "are the same when simulated again" in skulk("replay", path, "--verify")[1]
    assert "because" in skulk("explain", path, "--agent", "sentry 3", "--frame", 100)[1]
