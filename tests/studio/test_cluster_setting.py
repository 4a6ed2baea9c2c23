import sys

from PySide6.QtWidgets import QInputDialog

from studio.running import workers
from tests.support.pools import PoolHere
from tests.support.scenarios import FILE, expect, runs, scenario

ADDRESS = "tcp://scheduler.invalid:8786"


def test_the_scenarios_run_on_the_cluster_that_is_set_and_its_faults_are_told(studio, qtbot, monkeypatch):
    typed, asked, pools = ["nonsense", ADDRESS], [], []

    def get_text(parent, title, prompt, text):
        asked.append(prompt)
        return typed.pop(0), True

    monkeypatch.setattr(QInputDialog, "getText", get_text)
    panel, runner = studio.window.scenarios, studio.window.context.scenario_runner
    studio.workspace.edit("Add", {FILE: scenario(expect("eventually", runs("chase")))})
    studio.window.bring_up(panel)
    studio.click(panel.where)
    assert "Expected an address" in asked[1] and panel.where.text() == "Cluster"
    assert workers.Workers(studio.window.settings).scheduler == ADDRESS

    monkeypatch.setitem(sys.modules, "distributed", None)
    studio.press("F7")
    qtbot.waitUntil(lambda: not runner.is_running)
    assert panel.summary.text().startswith(f"The cluster at {ADDRESS}: that needs Dask")

    monkeypatch.setattr(workers, "Cluster", lambda address: pools.append(PoolHere(address)) or pools[0])
    studio.press("F7")
    qtbot.waitUntil(lambda: not runner.is_running, timeout=60_000)
    assert panel.summary.text() == "1 passed"
    assert [(pool.address, pool.sent, pool.is_closed) for pool in pools] == [(ADDRESS, 1, True)]
