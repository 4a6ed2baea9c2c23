"""Opening a .btlog."""

import random
import time
from pathlib import Path

import pytest

from behaviours.btcpp.monitoring import logs
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.recording.files import save_recording
from runtime.targets.run import Run
from tests.support.groot import PATIENCE, SMALL, log_bytes, packed, program_xml

SAMPLE = Path(__file__).parents[2] / "samples" / "filelogger-1.btlog"
SECOND = 1_000_000


def opened(tmp_path, data):
    (path := tmp_path / "run.btlog").write_bytes(data)
    return read_recording(path)


def told(recording):
    tree = Run(recording, Breakpoints()).tree_snapshot("program").plan.parts
    events = recording.events(0, recording.latest.event)
    return [f"{one.kind} {tree[one.subject].name}" for one in events if one.subject]


def outcomes(run, frame):
    run.seek(run.recording.end_of(frame))
    tree = run.tree_snapshot("program")
    return [tree.status_of(part).outcome for part in tree.plan.parts.values()]


def test_the_real_loggers_file_gives_what_the_tree_did(tmp_path):
    bt = pytest.importorskip("behaviortreepy")
    from tests.support.btcpp_program import made

    tree, board = made(program_xml())
    logger = bt.FileLogger(tree, str(path := tmp_path / "run.btlog"))
    tree.tick_exactly_once()
    board.set_bool("alarm", True)
    tree.tick_exactly_once()
    expected, deadline = told(read_recording(SAMPLE)), time.monotonic() + PATIENCE
    while logger.flush() or told(read_recording(path)) != expected:  # Another thread writes it.
        assert time.monotonic() < deadline


def test_the_sample_opens_and_is_explained(skulk):
    assert ", ".join(told(read_recording(SAMPLE))) == (
        "start Guard, start Respond, start Alarm, failure Alarm, failure Respond, start Patrol, start Begin, "
        "success Begin, start Gate, start Round, start Count, success Count, start Stroll, "
        "start Respond, start Alarm, success Alarm, start Chase, abort Stroll, abort Round, abort Gate, abort Patrol"
    )
    status, out, err = skulk("explain", SAMPLE, "--agent", "program")
    assert (status, err) == (0, "") and "Running Chase (ID: Walk)" in out
    status, _, err = skulk("replay", SAMPLE, "--verify")
    assert status == 2 and "no level to run" in err


def test_every_frame_of_a_long_log_has_the_statuses_that_were_logged_and_saves_so(tmp_path):
    rng, now, expected, records = random.Random(1), dict.fromkeys((1, 2, 3), ""), {}, []
    for frame in sorted(rng.sample(range(12_000), 300)):
        uid = rng.choice((1, 2, 3))
        status = rng.choice((0, 2, 3) if now[uid] == "running" else (1, 2, 3))
        now[uid] = ("aborted", "running", "success", "failure")[status]
        records.append((frame * SECOND // 60 + 9, uid, status))
        expected[frame] = list(now.values())
    recording = opened(tmp_path, log_bytes(packed(*records)))
    save_recording(tmp_path / "saved.skulkrec", recording, "")
    for one in (recording, read_recording(tmp_path / "saved.skulkrec")):
        run = Run(one, Breakpoints())
        assert one.has_statuses_only and sum(bool(chunk.state) for chunk in one.chunks) == 4
        assert all(outcomes(run, frame) == expected[frame] for frame in rng.sample(list(expected), 60))


def test_a_log_that_is_cut_or_damaged_opens_as_far_as_it_is_whole(tmp_path, skulk):
    whole = log_bytes(packed((0, 1, 1), (SECOND, 2, 2), (2 * SECOND, 1, 3)))
    assert opened(tmp_path, whole).is_whole and opened(tmp_path, log_bytes()).is_whole
    for cut, count in ((1, 3), (17, 1), (30, 0)):
        recording = opened(tmp_path, whole[:-cut])
        assert not recording.is_whole and len(told(recording)) == count
    assert len(told(opened(tmp_path, whole[:-3] + b"\x09\0\x01"))) == 3
    err = skulk("explain", tmp_path / "run.btlog")[2]
    assert "whole up to frame 61" in err and f"transition 3, at byte {len(whole) - 9}, has the uid 9" in err


def test_a_clock_that_jumps_costs_ten_minutes_of_frames(tmp_path):
    recording = opened(tmp_path, log_bytes(packed((0, 1, 1), (2**47, 2, 1), (5, 2, 2))))
    assert recording.end == 36_001 and told(recording) == ["start Top", "start Work", "success Work"]
    assert [one.kind for one in recording.events(0, recording.latest.event)][1] == "omitted"


@pytest.mark.parametrize(("limit", "value"), [("MOST_EVENTS", 4), ("_LONGEST", 3 * SECOND)])
def test_past_a_limit_the_latest_part_is_shown_with_what_was_running(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(logs, limit, value)
    monkeypatch.setattr(logs, "_BLOCK", 3)
    early = [(0, 1, 1), (1, 3, 3), (2, 3, 0)]
    recording = opened(
        tmp_path, log_bytes(packed(*early, *((n * SECOND, 2, n % 2 * 2) for n in range(1, 11))))
    )
    assert "only the last 4 of its 13 transitions" in recording.caveat and recording.end == 181
    assert outcomes(Run(recording, Breakpoints()), 0) == ["running", "success", "failure"]


DEEP = b"".join(b'<Inverter _uid="%d">' % uid for uid in range(10, 110))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short before its tree"),
        (b"<root/>", "not a log of BehaviorTree.CPP 4"),
        (log_bytes()[:40], "cut short in its tree, after 17 of"),
        (log_bytes().replace(b"2\x01", b"2\x02", 1), "in format 2, and this release of Skulk reads format 1"),
        (log_bytes()[:19] + b"\xff" * 4, "said to take -1 bytes"),
        (log_bytes(xml=SMALL.replace(b' _uid="2"', b"")), "line 2 of its XML: <Work> needs a _uid"),
        (log_bytes(xml=SMALL.replace(b"<Work", b'<SubTree _fullpath="gone"')), 'for the subtree "gone"'),
        (
            log_bytes(
                xml=SMALL.replace(b"<Work", DEEP + b"<Work").replace(
                    b"<Rest", b"</Inverter>" * 100 + b"<Rest"
                )
            ),
            "100 levels",
        ),
    ],
    ids=range(8),
)
def test_a_bad_log_is_refused_with_its_name_and_the_cause(tmp_path, skulk, data, cause):
    (path := tmp_path / "bad.btlog").write_bytes(data)
    status, _, err = skulk("replay", path)
    assert status == 2 and "bad.btlog" in err and cause in " ".join(err.split())
