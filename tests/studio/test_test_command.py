import socket
from xml.etree import ElementTree

import pytest

from runtime.scenarios import cluster
from studio.cli.shell import command_line
from tests.support.scenarios import (
    expect,
    fact,
    folder_with,
    runs,
    scenario,
)

CHASES, CALM = scenario(expect("eventually", runs("chase"))), scenario(expect("never", runs("chase")))


def test_passing_scenarios_give_0_with_coverage(skulk, tmp_path):
    folder = folder_with(tmp_path, chases=CHASES, calm=CALM)
    status, out, _ = skulk(
        "test", folder, "--scenario", "chases", "--seeds", 3, "--csv", tmp_path / "runs.csv"
    )
    assert status == 0 and "3 of 3 passed, 100% (43–100) · detected in 3, median 1.0 s" in out
    assert "never ran: Give up [give_up]" in out and "calm  " not in out
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 4


def test_a_failure_gives_1_and_says_how_to_debug_it(skulk, tmp_path):
    folder = folder_with(tmp_path, chases=CHASES, calm=CALM)
    status, out, _ = skulk("test", folder, "--seed", 7, "--junit", tmp_path / "new/out.xml")
    assert status == 1 and "Expected never: guard runs Chase\n  But at 1.0 s it was so" in out
    assert "guard saw scout" in out and f"skulk studio {command_line(folder)} --scenario calm --seed 7" in out
    cases = ElementTree.parse(tmp_path / "new/out.xml").findall("testsuite/testcase")
    assert [(case.get("classname"), case.get("name"), len(case)) for case in cases] == [
        ("calm", "seed 7", 1),
        ("chases", "seed 7", 0),
    ]


def test_a_scenario_with_errors_gives_2_but_stops_neither_the_others_nor_the_game(skulk, tmp_path):
    folder = folder_with(tmp_path, chases=CHASES, lost=scenario(expect("never", runs("gone"))))
    (folder / "scenarios/torn.json").write_text('{"expect": [')
    status, out, err = skulk("test", folder)
    assert status == 2 and "1 of 1 run passed; 2 of 3 scenarios could not be run" in out
    assert (
        "scenarios/lost.json: expect[0].that[0].node: unknown node" in err
        and "scenarios/torn.json: line 1" in err
    )
    (folder / "scenarios/torn.json").unlink()
    assert skulk("check", folder)[0] == 1 and skulk("run", folder, "--seconds", 0)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--scenario", "chase"], 'did you mean "chases"?'),
        (["--seeds", 0], "--seeds"),
        (["--sweep", "range"], "expected NAME="),
        (["--junit", "."], "cannot be written"),
        (["--csv", "project.json"], "use .xml or .csv"),
        (["--jobs", 2, "--scheduler", "x"], "leave --jobs out"),
        (["--scheduler", ""], "expected an address"),
        (["--scheduler", "foo://127.0.0.1:port"], "expected an address"),
    ],
)
def test_unusable_input_gives_2(skulk, tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(folder_with(tmp_path, chases=CHASES))
    status, _, err = skulk("test", ".", *arguments)
    assert status == 2 and said in err


def test_a_project_with_no_scenarios_gives_2(skulk):
    status, _, err = skulk("test", "blank")
    assert status == 2 and "no scenarios" in err


def test_a_scheduler_that_does_not_answer_gives_2(skulk, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        status, _, err = skulk("test", folder_with(tmp_path, chases=CHASES), "--scheduler", address)
    assert status == 2 and f"--scheduler {address}: no Dask scheduler answers there" in err


def test_a_projects_own_node_needs_trust_and_fails_the_run_if_it_raises(skulk, tmp_path):
    placed = [{"id": "guard", "tree": "odd", "at": [2, 2]}]
    folder = folder_with(tmp_path, odd=scenario(expect("never", fact("dead")), agents=placed, inputs=[]))
    (folder / "trees/odd.json").write_text('{"format": 1, "root": {"type": "Odd"}}')
    (folder / "nodes").mkdir()
    (folder / "nodes/odd.py").write_text(
        "from behaviours import Task\nclass Odd(Task):\n    def update(self):\n        1 / 0\n"
    )
    status, _, err = skulk("test", folder)
    assert status == 2 and "--trust" in err
    status, out, _ = skulk("test", folder, "--trust")
    assert status == 1 and "nodes/odd.py: line 4" in out and "ZeroDivisionError" in out
