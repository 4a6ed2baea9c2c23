"""Going from level to level: briefings, what is carried, progress, and missions that can fail."""

import json
import shutil

import pytest

from runtime import Kill, Teleport, World, open_project
from runtime.features.campaign.commands import CarryIn
from runtime.features.combat.harm import kill
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.progress import loot_taken, quest_log
from runtime.features.things.commands import UseThing
from runtime.lint.checking import check_project
from runtime.names.asset_renaming import follow_name
from runtime.names.id_renaming import follow_id
from runtime.names.key_renaming import rename_key
from runtime.packing.exporting import export_game
from runtime.world.commands import WriteKey
from tests.support.scenarios import FILE, all_results, expect, fact, finished, scenario
from tests.support.trees import tree
from tests.support.worlds import KEYS, REST, SAMPLES, SIGHT, project, room

OUT = {"id": "out", "zone": "exit"}
EXIT, GEM, CHEST = (17, 9), (5, 2), (8, 2)
THINGS = [
    {"kind": "pickup", "at": list(GEM), "item": "gem", "worth": 200},
    {"kind": "pickup", "at": list(GEM), "item": "key"},
    {"id": "box", "type": "box", "at": list(CHEST), "worth": 300},
]
BOX = {
    "keys": {"item": {"type": "string"}, "opened": {"type": "int"}},
    "uses": {"loot": {"gives": "item", "effects": "opened += 1"}},
}
THIEF = {"id": "thief", "at": [2, 2], "player": True, "team": "thieves"}
GUARD = {"id": "guard", "archetype": "a", "at": [2, 9], "sight": SIGHT}


def game(*missions, **here):
    level = {
        "zones": [{"id": "exit", "at": [16, 8], "size": [2, 2]}],
        "objective": {"survive": "thieves"},
        "missions": [OUT],
    }
    extra = {
        "trees/main.json": tree(REST, KEYS | {"wary": {"type": "bool", "scope": "world"}}),
        "things/box.json": BOX,
        "levels/cellar.json": level | {"tiles": room(), "agents": [THIEF], "next_level": "attic"},
        "levels/attic.json": level | {"tiles": room(), "agents": [THIEF, GUARD], "epilogue": "Rich."},
        "levels/testbed.json": {"tiles": room()},
    }
    level |= {"title": "The yard", "briefing": "Go in.", "next_level": "cellar", "leaves_behind": ["key"]}
    level |= {"missions": [OUT, *missions], "things": THINGS} | here
    settings = {"id": "new-heist", "start_level": "here", "carried_keys": ["wary"]}
    return project([THIEF | {"archetype": None}, GUARD], settings=settings, extra=extra, **level)


def do(player, *commands):
    for command in commands:
        player.window.game.send(command)
        player.run(0.2)


def visit(world, *places):
    for place in places:
        world.send(Teleport("thief", place))
        world.step(12)
    return [quest.state for quest in quest_log(world)][1:]


def items(world):
    return MissionState.of(world.game_state).items


def test_items_and_keys_go_through_every_level_and_survive_losses_saves_and_quitting(launch):
    player = launch(game())
    player.choose("Play")
    assert (player.page, player.menu.page.text, player.window.game.playing) == ("The yard", "Go in.", False)
    player.choose("Begin")
    assert player.window.game.playing
    do(
        player,
        Teleport("thief", GEM),
        WriteKey("guard", "wary", True),
        Kill("guard"),
        Teleport("thief", EXIT),
    )
    assert [row[:2] for row in player.menu.page.table][1:] == [("Loot", "200 of 500")]
    player.choose("Next level")
    assert (player.world.level_name, items(player.world), loot_taken(player.world)) == (
        "cellar",
        {"gem": 1},
        0,
    )

    player = launch(game())
    player.choose("Levels")
    assert player.titles == ["The yard", "Cellar", "Back"]
    player.choose("Cellar")
    do(player, Teleport("thief", EXIT))
    player.choose("Next level")
    player.window.pause()
    player.choose("Save", "Slot 1")
    (player.window.folder.path / "progress.json").unlink()  # The save alone knows what was brought.

    player = launch(game())
    player.choose("Continue")
    do(player, WriteKey("guard", "wary", False), Kill("thief"))
    player.choose("Play again")
    assert items(player.world) == {"gem": 1} and player.world.agents["guard"].value_of("wary") is True
    do(player, Teleport("thief", EXIT))
    player.choose("Finish")
    assert (player.page, player.menu.page.text) == ("The end", "Rich.")


def test_a_key_that_is_still_held_from_walking_out_does_not_move_the_choice(launch, monkeypatch):
    now = [1e9]
    monkeypatch.setattr("runtime.player.menus.menu.monotonic", lambda: now[0])
    player = launch(game())
    monkeypatch.setattr("runtime.player.modes.level_mode._ENDING_DELAY", 0.3)
    player.choose("Play", "Begin")
    do(player, Teleport("thief", EXIT))
    for pause in (*[0.1] * 7, 1):
        assert player.current == "Next level"
        now[0] += pause
        player.press("Down")
    assert player.current == "Play again"


def test_a_long_briefing_is_read_whole_a_screenful_at_a_time(launch):
    words = [f"word{number}" for number in range(300)]
    player = launch(game(briefing=" ".join(words[:250]) + "\n\n" + "\n".join(words[250:])))
    player.choose("Play")
    read = player.menu.page.text.split()
    while player.titles == ["Read on"]:
        player.choose("Read on")
        read += player.menu.page.text.split()
    assert read == words and player.titles == ["Begin"]


def test_stored_progress_opens_and_a_damaged_file_is_kept(launch):
    folder = launch(game()).window.folder.path
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "progress-1.json", folder / "progress.json")
    player = launch(game())
    player.choose("Play")
    assert (player.world.level_name, items(player.world)) == ("cellar", {"gem": 1})
    (folder / "progress.json").write_text("{")
    player = launch(game())
    player.choose("Play", "Begin")
    do(player, Teleport("thief", EXIT))
    assert (folder / "progress-kept-1.json").read_text() == "{"
    assert json.loads((folder / "progress.json").read_text())["won"] == ["here"]


def test_a_mission_points_to_a_usable_thing_for_as_long_as_that_would_give_its_item():
    box = {"keys": BOX["keys"] | {"item": {"type": "string", "default": "coin"}}}
    box["uses"] = {"loot": BOX["uses"]["loot"] | {"when": "opened == 0"}}
    missions = [{"id": item, "kind": "collect", "item": item, "count": 2} for item in ("coin", "gem")]
    world = World(game(*missions).edited({"things/box.json": box}))
    assert [quest.places for quest in quest_log(world)[1:]] == [(CHEST,), (GEM,)]
    visit(world, (7, 2))
    world.send(UseThing("thief", "box"))
    world.step(12)
    assert (quest_log(world)[1].have, quest_log(world)[1].places) == (1, ())


def test_loot_counts_once_and_a_condition_finishes_a_mission():
    opened = {"id": "twice", "kind": "condition", "done_when": "thing_number('box', 'opened') > 1"}
    world = World(game({"id": "steal", "kind": "loot", "count": 500}, opened))
    for expected in (["open", "open"], ["open", "done"]):
        visit(world, (7, 2))
        world.send(UseThing("thief", "box"))
        assert visit(world, (7, 2)) == expected and loot_taken(world) == 300
    assert visit(world, GEM, EXIT) == ["done", "done"] and world.outcome == "won"


@pytest.mark.parametrize(
    ("condition", "deed"),
    [
        ("wary", lambda world: world.send(CarryIn(keys={"wary": True}))),
        ("times_spotted() == 1", lambda world: visit(world, (5, 9), (5, 2), (5, 9))),
        ("kills() > 0", lambda world: kill(world.agents["guard"], "thief", None)),
    ],
)
def test_what_is_to_be_avoided_is_done_by_the_win_and_loses_unless_it_is_optional(condition, deed):
    for optional, is_broken, result in (
        (False, False, ("done", "won")),
        (False, True, ("failed", "lost")),
        (True, True, ("failed", "won")),
    ):
        world = World(game({"id": "care", "kind": "avoid", "fails_when": condition, "optional": optional}))
        if is_broken:
            deed(world)
        assert (*visit(world, EXIT), world.outcome) == result


def test_lint_finds_a_circle_a_missing_key_and_loot_that_is_not_there_and_counts_what_is_brought():
    def told(project):
        return " ".join(problem.message for problem in check_project(project) if "trees/" not in problem.file)

    sound = game()
    attic = sound.documents["levels/attic.json"]
    wanting = attic | {"missions": [{"id": "a", "kind": "collect", "item": "gem"}]}
    assert told(sound.edited({"levels/attic.json": wanting})) == ""
    assert "a circle" in told(sound.edited({"levels/attic.json": attic | {"next_level": "here"}}))
    assert 'did you mean "cellar"' in told(game(next_level="celar"))
    assert 'did you mean "wary"' in told(sound.edited({"project.json": {"carried_keys": ["wery"]}}))
    assert "is worth 500" in told(game({"id": "a", "kind": "loot", "count": 501}))
    typos = told(game({"id": "a", "kind": "avoid", "fails_when": "thing_number('boxx', 'opend') > 0"}))
    assert 'did you mean "box"' in typos and 'did you mean "opened"' in typos
    assert 'unknown key "x"' in told(game({"id": "a", "kind": "avoid", "fails_when": "x > 1"}))


def test_renames_reach_the_next_level_the_carried_keys_and_conditions():
    old = game({"id": "a", "kind": "avoid", "fails_when": "wary and thing_number('box', 'opened') > 0"})
    new = old.edited(rename_key(old, "trees/main.json", "wary", "tense"))
    new = new.edited(follow_id(new, "levels/here.json", "things", "box", "safe"))
    new = new.edited(follow_name(new, "levels", "cellar", "vault"))
    level = new.documents["levels/here.json"]
    assert level["missions"][1]["fails_when"] == "tense and thing_number('safe', 'opened') > 0"
    assert (level["next_level"], new.documents["project.json"]["carried_keys"]) == ("vault", ["tense"])


def test_an_export_of_a_level_has_those_that_it_leads_to(tmp_path):
    export_game(game(), tmp_path / "heist.skulk", ["here"])
    assert open_project(tmp_path / "heist.skulk").library.names("levels") == ["attic", "cellar", "here"]


def test_a_scenario_starts_a_level_with_things_carried_and_a_key_that_is_not_carried_is_an_error():
    def series(**keys):
        inputs = [{"type": "CarryIn", "items": {"gem": 2}, "keys": keys}]
        that = expect("eventually", fact("key", key="wary"))
        return finished(game().edited({FILE: scenario(that, level="attic", seconds=0.2, inputs=inputs)}))

    assert [all_results(series(wary=wary))[0].verdict for wary in (True, False)] == ["passed", "failed"]
    assert series(stop=True).broken
