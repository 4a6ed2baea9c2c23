"""What following a BehaviorTree.CPP program costs, and opening its log. Times are of this process's CPU."""

import tempfile
from pathlib import Path
from time import monotonic, process_time

import numpy as np

from behaviours.btcpp.monitoring.transitions import TRANSITION
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.debugging.why.explaining import explain
from runtime.targets.run import Run
from tests.support.groot import Debugger, log_bytes, real_programs, wide_xml

LEAVES, SECONDS = 100, 3


def long_log(count):
    """Of a tree of 101 nodes, at 2,000 transitions a second."""
    leaves = "".join(f'<Work name="Work {uid}" _uid="{uid}"/>' for uid in range(2, LEAVES + 2))
    xml = f'<root><BehaviorTree ID="Main"><Sequence _uid="1">{leaves}</Sequence></BehaviorTree></root>'
    records, numbers = np.zeros(count, TRANSITION), np.arange(count)
    records["low"] = numbers * 500
    records["uid"], records["status"] = numbers % LEAVES + 2, np.where(numbers // LEAVES % 2, 0, 2)
    records[0] = 0, 0, 1, 1
    return log_bytes(records.tobytes(), xml.encode())


def time_log(path, count):
    path.write_bytes(long_log(count))
    start = process_time()
    run = Run(read_recording(path), Breakpoints())
    read = process_time()
    explain(run.event_index, "program", run.recording.latest)
    print(f"{count:,} transitions: read in {read - start:.2f} s, first Why in {process_time() - read:.2f} s")


def time_program(start_program, groups):
    (program := start_program(wide_xml(groups))).say("run 0.1")
    start = process_time()
    debugger = Debugger()
    nodes, attached, until = len(debugger.tree.plan.parts), process_time(), monotonic() + SECONDS
    debugger.until(lambda: monotonic() > until)
    share = (process_time() - attached) / SECONDS
    gaps = debugger.kinds().count("lost")
    print(
        f"{nodes:,} nodes: attached in {attached - start:.2f} s, followed with {share:.0%} of a core, {gaps} gaps"
    )
    debugger.target.close()
    program.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for count in (40_000, 400_000, 4_000_000):
            time_log(Path(name, "long.btlog"), count)
        with real_programs(Path(name)) as start_program:
            for groups in (4, 39, 390):
                time_program(start_program, groups)
