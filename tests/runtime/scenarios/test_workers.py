import os
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest

from behaviours.assets.problems import BadInput
from runtime import open_project
from runtime.scenarios import cluster, reports
from runtime.scenarios.pools import KILLS_ITS_WORKER, run_on
from runtime.scenarios.processes import Processes
from runtime.scenarios.series import Series
from runtime.scenarios.sweeps import parse_sweep
from tests.support.scenarios import (
    all_results,
    expect,
    fact,
    finished,
    folder_with,
    runs,
    scenario,
)
from tests.support.sneaking import HALL, drawn, whole_answer
from tests.support.trees import node, tree

ROOT = Path(__file__).parents[3]
CHASES = scenario(expect("eventually", runs("chase")), seconds=6)
OPTIONS = {"seeds": 6, "sweep": parse_sweep("archetypes/guard:sight.range=4,6"), "maps": True}
# It ends the worker that runs it: the first time for the agent "once", and every time for "always".
HAZARD = """
import os, sys
from pathlib import Path
from py_trees.common import Status
from behaviours import Task

class Hazard(Task):
    '''Ends its process.'''

    def update(self):
        if os.getpid() != {parent}:
            assert not any("PySide" in name for name in sys.modules)
            if self.mind.id == "always":
                os._exit(3)
            if not Path({mark!r}).exists():
                Path({mark!r}).touch()
                os._exit(3)
        return Status.RUNNING
"""


def hazardous(tmp_path, *agents):
    """Its folder is gone, so a worker has only what it is sent."""
    folder = folder_with(tmp_path, chases=CHASES)
    (folder / "nodes").mkdir()
    (folder / "nodes/hazard.py").write_text(HAZARD.format(parent=os.getpid(), mark=str(tmp_path / "died")))
    project = open_project(folder, trust=True)
    folder.rename(tmp_path / "elsewhere")
    files = {"trees/hazard.json": tree(node("Hazard"), {})}
    for own in agents:
        placed = [{"id": own, "tree": "hazard", "at": [2, 2]}]
        files[f"scenarios/{own}.json"] = scenario(
            expect("never", fact("dead", own)), agents=placed, inputs=[], seconds=0.1
        )
    return project.edited(files)


def everything(series):
    return (
        all_results(series),
        series.coverage(),
        reports.junit_xml(series),
        reports.runs_csv(series),
        reports.maps_csv(series),
    )


def test_processes_give_the_same_results_though_one_dies(tmp_path):
    project = hazardous(tmp_path, "once")
    series = Series(project, **OPTIONS)
    with closing(Processes(2)) as pool:
        for result in run_on(pool, series):
            series.add(result)
    assert (tmp_path / "died").exists() and series.passed == (18, 24)
    assert everything(series) == everything(finished(project, **OPTIONS))


def test_a_run_that_always_kills_its_worker_is_an_error_and_costs_no_other_and_no_copy_is_left(
    tmp_path, monkeypatch
):
    (passing := tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(passing))
    monkeypatch.setattr(tempfile, "tempdir", str(passing))
    with closing(Processes(1)) as pool:
        results = {one.job.scenario: one for one in run_on(pool, Series(hazardous(tmp_path, "always")))}
        assert list(passing.rglob("hazard.py"))
    assert not list(passing.glob("skulk-*"))
    assert results["always"].error == KILLS_ITS_WORKER and results["chases"].verdict == "passed"


@pytest.fixture
def dask(tmp_path):
    """A scheduler's address, and the processes of its two workers."""
    distributed = pytest.importorskip("distributed")
    where = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "protocol": "tcp://"}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=0, **where, **quiet) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command += ["--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path)]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        workers = [
            subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL)
            for _ in range(2)
        ]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_dask_cluster_gives_the_same_results_and_routes_though_a_worker_is_killed(dask, tmp_path):
    local, workers = dask
    project = hazardous(tmp_path, "once")
    (tmp_path / "died").touch()
    series = Series(project, **OPTIONS)
    with closing(cluster.Cluster(local.scheduler_address)) as pool:
        assert pool.count == 2
        for result in run_on(pool, series):
            if not series.done:
                assert all(worker.processing for worker in list(local.scheduler.workers.values()))
                workers[0].kill()
            series.add(result)
        question = drawn(HALL, [{"facing": 90}], {"abilities": ["rock"]})
        assert whole_answer(*question, pool) == whole_answer(*question)
    assert len(local.scheduler.workers) == 1 and series.passed == (18, 24)
    assert everything(series) == everything(finished(project, **OPTIONS))


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"dask\[distributed\]"):
        cluster.Cluster("tcp://127.0.0.1:1")


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_keeps_what_has_finished(tmp_path):
    folder, junit = folder_with(tmp_path, chases=CHASES), tmp_path / "out.xml"
    script = "import studio.cli.progress as t, studio.cli.app as a, sys, atexit; t._LOG_SECONDS = 0;"
    script += "atexit.register(lambda: print('Qt' * any('PySide' in name for name in sys.modules))); a.main()"
    command = [
        sys.executable,
        "-c",
        script,
        "test",
        folder,
        "--seeds",
        "100000",
        "--jobs",
        "2",
        "--junit",
        junit,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes) as process:
        progress = process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert progress.startswith("1 of 100,000 runs") and process.returncode == 130
    assert "still to run" in out and "Qt" not in out and "Traceback" not in err
    root = ElementTree.parse(junit).getroot()
    assert int(root.get("tests")) > 1 and (root.get("skipped"), root.get("errors")) == ("1", "0")
