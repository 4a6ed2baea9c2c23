"""A runner and the studio's end of the connection, in one process."""

import os
import random
import time

import pytest

from runtime.debugging.breakpoints import Breakpoint, Breakpoints
from runtime.debugging.reading import read_recording
from runtime.debugging.recorded import RecordedSnapshot
from runtime.recording.files import save_recording
from runtime.targets.run import Run
from runtime.world.commands import EditAssets, WriteKey
from tests.support.attaching import FILE, sentry, until
from tests.support.trees import node, tree


def caught_up(game, target):
    until(lambda: target.recording.latest.event == game.runner._engine.log.end and target.recording.end == game.runner.frame, lambda: game.runner.step(0), target.poll)  # fmt: skip


def frames_of(recording, first):
    """All that a viewer gets."""
    past, seen = RecordedSnapshot(recording), []
    for frame in range(first, recording.end):
        past.go_to(recording.start_of(frame))
        for own, agent in past.agents.items():
            shown = agent.tree_snapshot
            states = [(one.address, shown.state_of(one)) for one in shown.running()]
            seen.append((frame, own, agent.at, agent.keys, states, shown.plan.sources))
    return seen, list(recording.events(recording.start_of(first).event, recording.latest.event))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 1))))
def test_what_arrives_is_what_the_game_would_record_itself(game, tmp_path, monkeypatch, seed):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    runner, dice = game.runner, random.Random(seed)
    runner.step(7)
    target, loaded = game.attach(), runner.agents["s0"]._tree
    with runner.record(tmp_path / "own.skulkrec"):
        for turn in range(200):
            agent, roll = dice.choice(list(runner.agents.values())), dice.random()
            if roll < 0.1:
                agent.keys["alarm"] = not agent.keys["alarm"]
            elif roll < 0.15:
                runner.add(f"late{turn}", loaded)
            elif roll < 0.2 and agent.id != "s0":
                runner.remove(agent)
            elif roll < 0.25:
                target.send(WriteKey("s0", "n", turn))
            elif roll < 0.28:
                target.send(EditAssets({FILE: sentry(turn + 1)}))
            runner.view.body("s0", (turn, roll))
            runner.step()
            if dice.random() < 0.3:
                target.poll()
        caught_up(game, target)
    save_recording(tmp_path / "sent.skulkrec", target.recording, "")
    own = frames_of(read_recording(tmp_path / "own.skulkrec"), 7)
    assert runner.agents["s0"].keys["n"] > 0 and not target.ending
    assert frames_of(target.recording, 7) == own
    assert frames_of(read_recording(tmp_path / "sent.skulkrec"), 7) == own
    assert len(target.recording.chunks) < 12 and target.recording.drop_oldest()


def test_a_paused_game_takes_pokes_and_steps_one_frame_at_a_time(game):
    target, runner = game.attach(), game.runner

    def debugger():
        target.send(WriteKey("s1", "alarm", True))
        while not list(target.recording.events(0, 99, "s1", ["write"])):
            yield target.poll()
        assert runner.frame == 0
        for frame in (1, 2):
            target.step()
            while target.is_stepping:
                yield target.poll()
            assert runner.frame == target.recording.end == frame
        target.pause(False)
        while True:
            yield

    target.pause(True)
    game.in_pause = (steps := debugger()).__next__
    runner.step(5)
    assert runner.agents["s1"].running[-1] == "Shout" and not target.is_paused and steps.gi_suspended


@pytest.mark.parametrize(
    ("point", "stops_after"),
    [
        (Breakpoint("entry", "Shout", FILE), 3),
        (Breakpoint("entry", "Shout", FILE, agent="s1"), 6),
        (Breakpoint("entry", "Shout", FILE, condition="n > 5"), 6),
        (Breakpoint("abort", "pace", FILE, from_hit=2), 6),
        (Breakpoint("entry", "Shout", "trees/another.json"), None),
        (Breakpoint("key", "alarm"), 2),  # The game writes it after that frame.
    ],
)
def test_a_breakpoint_stops_the_game_on_the_frame_of_its_hit(game, monkeypatch, point, stops_after):
    monkeypatch.setattr("behaviours.wire.pausing.ASKING", 60)
    runner, stops = game.runner, []
    run = Run(target := game.attach(), Breakpoints([point]))
    target.set_breakpoints([point])

    def follow():
        if not target.ending and run.follow():
            stops.append(runner.frame - 1)
            target.close()

    game.in_pause = follow
    for own, n in (("s0", 0), ("s1", 9)):
        runner.step(3)
        runner.agents[own].keys["n"], runner.agents[own].keys["alarm"] = n, True
    runner.step(3)
    assert stops == ([] if stops_after is None else [stops_after])


@pytest.mark.parametrize(
    ("command", "notice"),
    [
        (WriteKey("s0", "n", "many"), "The game refused that write: expected a whole number"),
        (WriteKey("nobody", "n", 1), 'The game refused that write: unknown agent "nobody"'),
        (EditAssets({FILE: tree(node("os.system"))}), "unknown"),
        (EditAssets({"nodes/mine.py": {}}), '"nodes/mine.py" is not an asset'),
        (EditAssets({"trees/../../x.json": {}}), '"trees/../../x.json" is not an asset'),
        (EditAssets({FILE: {"note": "x" * (5 << 20)}}), "That was not sent: the message"),
    ],
)
def test_a_request_that_cannot_be_met_changes_nothing_and_says_why(game, tmp_path, command, notice):
    target, before = game.attach(), (tmp_path / FILE).read_bytes()
    target.send(command)
    until(lambda: target.notices, game.runner.step, target.poll)
    assert notice in target.notices[0] and not target.ending
    game.runner.step()
    assert game.runner.agents["s0"].running[-1] == "Pace" and (tmp_path / FILE).read_bytes() == before


def test_a_game_that_ends_sends_its_last_frame_first(game):
    target = game.attach()
    game.runner.step(5)
    game.listener.close()
    until(lambda: target.ending, target.poll)
    assert (target.ending, target.recording.end) == ("the game has ended", 5)
    assert target.why_not_take(WriteKey) == "the game has ended" and not target.can_step
    game.runner.step()


def test_a_crowd_is_sent_less_often_and_still_stops_on_the_frame_of_a_hit(game, monkeypatch):
    monkeypatch.setattr("behaviours.wire.serving._FEW", 1)
    monkeypatch.setattr("behaviours.wire.serving._CROWD_SECONDS", 1e9)
    runner, point, stops = game.runner, Breakpoint("entry", "Shout", FILE), []
    run = Run(target := game.attach(), Breakpoints([point]))
    target.set_breakpoints([point])
    runner.step(8)
    until(lambda: target.recording.end == 4, target.poll)
    runner.agents["s1"].keys["alarm"] = True
    game.in_pause = lambda: run.follow() and (stops.append(runner.frame), target.close())
    runner.step(9)
    assert stops == [9] == [target.recording.end]


def test_a_crowd_in_a_menu_stays_in_reach(game, monkeypatch):
    monkeypatch.setattr("behaviours.wire.serving._FEW", 1)
    monkeypatch.setattr("behaviours.wire.serving._CROWD_SECONDS", 0.01)
    target = game.attach()
    game.runner.step(2)
    target.send(WriteKey("s0", "n", 5))
    until(lambda: game.runner.agents["s0"].keys["n"] == 5, lambda: game.runner.step(0))
    caught_up(game, target)


def test_advance_does_not_catch_up_with_the_time_for_which_the_studio_paused_the_game(game):
    target, runner = game.attach(), game.runner

    def wait_and_resume():
        time.sleep(0.25)
        target.pause(False)
        game.in_pause = lambda: None

    target.pause(True)
    game.in_pause = wait_and_resume
    runner.advance(1 / 60)
    runner.advance(0.25)  # As the game's clock has it, at the least.
    assert runner.frame == 1
    runner.advance(0.25)
    assert runner.frame == 16
