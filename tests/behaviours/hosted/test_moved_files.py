"""A game with only `behaviours` finds assets in subfolders, and follows them when they are moved."""

import pytest

from behaviours import BadInput, GameRunner, Runner, load_project, load_tree
from behaviours.embedding import reloading
from tests.support.games import Plain
from tests.support.projects import write_files


def saying(word):
    return {"blackboard": "orc", "root": {"type": "SetKey", "params": {"key": "word", "value": word}}}


FILES = {
    "project.json": {},
    "trees/enemies/orc.json": {
        "blackboard": "orc",
        "root": {"type": "RunSubtree", "params": {"tree": "say"}},
    },
    "trees/shared/say.json": saying("first"),
    "blackboards/enemies/orc.json": {"keys": {"word": {"type": "string"}}},
    "archetypes/enemies/orc.json": {"tree": "orc"},
    "levels/act 1/cave.json": {"tiles": ["..."], "agents": [{"id": "one", "archetype": "orc", "at": [1, 0]}]},
}


def alone(folder):
    runner = Runner(reload=True)
    return runner, runner.add("one", load_tree(folder / "trees/enemies/orc.json"))


def hosted(folder):
    project = load_project(folder, Plain)
    runner = GameRunner(project, Plain(project.level()), reload=True)
    runner.add_level(project.level())
    return runner, runner.agents["one"]


@pytest.mark.parametrize("start", [alone, hosted])
def test_a_running_game_follows_edits_and_moves(tmp_path, monkeypatch, start):
    monkeypatch.setattr(reloading, "POLL_SECONDS", 0)
    runner, agent = start(write_files(tmp_path, FILES))

    def word():
        runner.step(1)
        runner.step(3)
        return agent.keys["word"]

    assert word() == "first"
    write_files(tmp_path, {"trees/shared/say.json": saying("second")})
    assert word() == "second"
    (tmp_path / "trees/shared").rename(tmp_path / "trees/common")
    (tmp_path / "trees/enemies").rename(tmp_path / "trees/foes")
    assert word() == "second"
    write_files(tmp_path, {"trees/common/say.json": saying("third")})
    assert word() == "third"
    move = {"trees/common/say.json": None, "trees/say.json": saying("fourth")}
    runner.apply({"type": "EditAssets", "documents": move})
    assert word() == "fourth"


@pytest.mark.parametrize("start", [alone, hosted])
def test_two_of_one_name_are_refused_unless_one_is_in_no_subfolder(tmp_path, start):
    write_files(tmp_path, FILES | {"trees/old/say.json": saying("old")})
    with pytest.raises(BadInput, match=r"old.say\.json: .*shared.say\.json is called"):
        start(tmp_path)
    runner, agent = start(write_files(tmp_path, {"trees/say.json": saying("top")}))
    runner.step(2)
    assert agent.keys["word"] == "top"
