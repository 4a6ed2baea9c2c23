"""`skulk attach --record`, in this process, beside a game that runs between its polls."""

import shutil
import signal

import pytest

from runtime.debugging.reading import read_recording
from runtime.targets.game import GameTarget
from tests.support.attaching import until


@pytest.fixture
def record(game, skulk, monkeypatch):
    """Each of `script` is done once all that came before it has arrived. Then the user presses Ctrl+C."""

    def run(path, *script, options=()):
        target, waiting = game.attach(), [*script, lambda: signal.raise_signal(signal.SIGINT)]
        runner = game.runner

        def between_polls(_):
            runner.step(0)
            if waiting and target.recording.latest == (runner.frame, runner._engine.log.end):
                waiting.pop(0)()

        monkeypatch.setattr(GameTarget, "connect", lambda *_: target)
        monkeypatch.setattr("studio.cli.attaching.sleep", between_polls)
        return skulk("attach", game.listener.port, "--record", path, *options)

    return run


def events(recording):
    return list(recording.events(0, recording.latest.event))


def test_each_second_is_on_the_disk_before_the_command_ends(game, record, tmp_path, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    path, left = tmp_path / "new" / "run.skulkrec", tmp_path / "left.skulkrec"

    def play():
        game.runner.agents["s0"].keys["alarm"] = not game.runner.agents["s0"].keys["alarm"]
        game.runner.step(70)

    def copy_as_a_kill_would_leave_it():
        until(lambda: read_recording(shutil.copy(path, left)).end == 420)

    status, out, err = record(path, *[play] * 6, lambda: game.runner.step(5), copy_as_a_kill_would_leave_it)
    whole = read_recording(path)
    assert (status, err) == (0, "") and out.startswith("Recorded frames 0 to 425 ")
    assert not read_recording(left).is_whole
    assert whole.is_whole and events(whole) == list(game.runner.events())[-len(events(whole)) :]
    assert (whole.first, whole.end) == (0, 425)


def test_it_goes_on_in_another_file_after_a_restore(game, record, tmp_path):
    runner, saved = game.runner, []
    script = (
        lambda: runner.step(10),
        lambda: saved.append(runner.save()),
        lambda: runner.step(80),
        lambda: runner.restore(saved[0]),
        lambda: runner.step(7),
    )
    status, out, err = record(tmp_path / "run.skulkrec", *script)
    files = [read_recording(tmp_path / f"{name}.skulkrec") for name in ("run", "run-2")]
    assert [(one.first, one.end, one.is_whole) for one in files] == [(0, 90, True), (10, 17, True)]
    assert (status, err) == (0, "") and "frames 10 to 17" in out and "run-2.skulkrec" in out


def test_it_stops_at_the_limit_of_a_file_and_says_how_far_that_got(game, record, tmp_path, monkeypatch):
    monkeypatch.setattr("behaviours.assets.limits.UNPACKED_BYTES", 40_000)
    status, out, err = record(tmp_path / "run.skulkrec", *[lambda: game.runner.step(60)] * 100)
    end = read_recording(tmp_path / "run.skulkrec").end
    assert status == 0 and f"frames 0 to {end:,} " in out and "as large as a recording can be" in err
    assert 0 < end < game.runner.frame < 6000


def test_force_replaces_a_file_of_another_kind(game, record, tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    assert record(path, options=["--force"])[0] == 0 and read_recording(path).is_whole


def test_a_full_disk_ends_it_with_an_error(game, record, tmp_path, monkeypatch):
    def full(file, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("behaviours.trace.files._write_record", full)
    status, out, err = record(tmp_path / "run.skulkrec", *[lambda: game.runner.step(60)] * 100)
    assert status == 2 and "No space left on device" in err and not out and game.runner.frame < 6000
