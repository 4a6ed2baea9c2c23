"""A chunk comes out of a file as it went in, and is unpacked only as far as it is read."""

import os
import random
import time
from contextlib import suppress

import msgspec
import numpy as np
import pytest

from behaviours import BadInput
from behaviours.trace import files, stored_chunks, stored_moves
from behaviours.trace.checkpoints import Packing
from behaviours.trace.chunks import MOVE, Layout, OpenChunk
from behaviours.trace.files import TraceWriter, _write_record, read_trace
from behaviours.trace.header import Header
from behaviours.trace.pose_reader import PoseReader
from behaviours.trace.state_blocks import StateBlock
from behaviours.trace.stored_chunks import record_of

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 40)))
COLUMNS = ("present", "x", "y", "aim")
HEADER = Header(release="", documents={})
ODD = np.array([0, -(2**31), 2**31 - 1, -1, 0x7FC00001, 0x7F800000, 1], np.int32)  # -0, NaNs, infinity...


def chunk_of(frames, rows, moves_in, known=None, seed=0):
    chunk = OpenChunk(Layout(COLUMNS, ()), 0, 0, Packing(b"state"))
    still = np.random.default_rng(seed).random((rows if known is None else known, len(COLUMNS)), np.float32)
    chunk.rows, chunk.still = rows, still.tobytes()
    chunk.state_block = StateBlock() if seed % 3 < 2 else None
    for frame in range(frames + 1):
        if chunk.state_block:
            chunk.state_block.add(
                [(frame, at - 1, f"agent {at}", "root", "goal", (at / 3, None)) for at in range(9)]
            )
        if frame:
            chunk.ready.append(chunk.end_event)
            chunk.add([f"agent {frame % 7}", ("write", "at", (frame / 3, 1.5), None)])
            chunk.end += 1
            chunk.starts.append(chunk.end_event)
            chunk.moved.append(0)
        places, bits = moves_in(frame)
        chunk.add_moves(memoryview(np.stack((places, bits), axis=1).astype("<i4").tobytes()))
    return chunk.packed()


def random_chunk(seed):
    """Its moves come in any order, repeat a place, change nothing, copy each other, and have any bits."""
    rng = np.random.default_rng(seed)
    rows, busy = int(rng.choice([0, 1, 5, 30])), rng.random(len(COLUMNS)) ** 2
    table = rng.integers(-(2**31), 2**31, rows * len(COLUMNS), np.int32)
    speeds = rng.integers(-3000, 3000, len(table), np.int32)

    def moves_in(_):
        before = table.copy()
        table[:] += speeds + rng.integers(-2, 3, len(table), np.int32)
        for source in (ODD, before, rng.integers(-(2**31), 2**31, 9, np.int32)) if rows else ():
            table[rng.integers(len(table), size=3)] = rng.choice(source, 3)
        places = rng.permutation(np.flatnonzero(rng.random(len(table)) < np.tile(busy, rows)))
        return np.r_[places[:2], places], np.r_[before[places[:2]], table[places]]

    return chunk_of(int(rng.choice([0, 1, 10, 17, 60])), rows, moves_in, int(rng.integers(rows + 1)), seed)


def walkers(count):
    """Each walks a line, and aims now and then at where the next one was."""
    rng = np.random.default_rng(0)
    start, velocity = rng.uniform(20, 200, (count, 2)), rng.uniform(0.01, 0.05, (count, 2)) * (1, -1)

    def moves_in(frame):
        now, was = ((start + velocity * own).astype(np.float32) for own in (frame, frame - 1))
        table = np.c_[np.ones(count, np.float32), now, np.roll(was[:, 0], 1)].view(np.int32)
        changed = np.flatnonzero(np.tile([False, True, True, frame % 10 == 5], count))
        return changed, table.reshape(-1)[changed]

    return chunk_of(60, count, moves_in)


def reread(chunk, path):
    writer = TraceWriter(path, HEADER)
    writer.add(chunk)
    writer.close("")
    return read_trace(path).chunks[0]


def poses_of(chunk):
    reader = PoseReader()
    poses = (reader.pose_in(chunk, frame) for frame in range(chunk.first, chunk.end + 1))
    return [[pose[name].tobytes() for name in COLUMNS] for pose in poses]


def test_every_pose_comes_back_to_the_bit_whatever_the_moves(tmp_path, monkeypatch):
    monkeypatch.setattr(stored_moves, "_TOGETHER", 50)
    for seed in SEEDS:
        stored = reread(chunk := random_chunk(seed), tmp_path / "a")
        assert poses_of(stored) == poses_of(chunk), seed
        assert (stored.records, stored.state, stored.size) == (chunk.records, chunk.state, chunk.size), seed
        assert stored.node_states == chunk.node_states, seed


def test_steady_motion_takes_a_few_bits_a_move_and_comes_back_as_the_same_moves(tmp_path):
    stored = reread(chunk := walkers(500), tmp_path / "a")
    assert stored.moves == bytes(chunk.moves) and stored.moved == chunk.moved
    assert 8 * (tmp_path / "a").stat().st_size < 4.5 * len(chunk.moves) / MOVE.itemsize


def test_opening_a_file_unpacks_nothing_and_saving_it_again_packs_nothing(tmp_path, monkeypatch):
    reread(walkers(20), tmp_path / "a")
    monkeypatch.setattr(stored_chunks, "zstd", None)
    reread(read_trace(tmp_path / "a").chunks[0], tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_a_run_gets_no_more_than_five_seconds_ahead_of_its_file(tmp_path, monkeypatch):
    done, chunk = [], walkers(2)
    monkeypatch.setattr(files, "_write_chunk", lambda _, own: time.sleep(0.002) or done.append(own.end))
    writer = TraceWriter(tmp_path / "a", HEADER)
    for first in range(0, 1200, 60):
        writer.add(msgspec.structs.replace(chunk, first=first))
        assert max(done, default=0) >= first + 60 - 300
    writer.close("")


def written(record, path):
    with path.open("wb") as file:
        file.write(b"Skulk recording\n")
        _write_record(file, msgspec.json.encode(HEADER))
        _write_record(file, msgspec.msgpack.encode(record))
    return path


def test_a_part_that_was_written_wrongly_gives_an_error_that_names_the_file_and_the_frame(tmp_path):
    record, other = record_of(walkers(20)), record_of(walkers(30))
    wrong = [{name: getattr(other, name)} for name in ("tracks", "listed", "still")]
    wrong += [{name: b"junk"} for name in ("listed", "still", "state", "index", "state_index", "events")]
    wrong += [{"tracks": []}, {"rows": 3}, {"rows": 2**40}, {"size": 10}, {"moved": record.moved[::-1]}]
    for fields in wrong:
        path = written(msgspec.structs.replace(record, **fields), tmp_path / "a")
        with pytest.raises(BadInput, match="a: the recording is damaged: the part from frame 0"):
            chunk = read_trace(path).chunks[0]
            _ = chunk.moves, chunk.state, chunk.records, chunk.node_states


def test_no_wrong_byte_in_a_track_is_worse_than_an_error(tmp_path):
    record = record_of(walkers(20))
    for seed in SEEDS:
        rng, parts = random.Random(seed), list(map(bytearray, msgspec.structs.astuple(record.tracks[0])))
        part = rng.choice(parts)
        at = rng.randrange(len(part))
        part[at : at + 1] = rng.randbytes(rng.randrange(3))
        with suppress(BadInput):
            path = written(msgspec.structs.replace(record, tracks=[parts]), tmp_path / "a")
            assert len(poses_of(read_trace(path).chunks[0])) == 61
