"""The pages before a level, and the bar of a zone that is fought over."""

from runtime import Kill, Teleport
from runtime.features.missions.player.contest_bars import bar_of, under_way
from tests.support.gamer import yard

KINDS = ("scout", "rifleman", "hunter", "medic")
UNITS = [{"id": kind, "archetype": kind, "at": [3.5, 3.5 + 2 * row]} for row, kind in enumerate(KINDS)]
GUARD = {"id": "guard", "archetype": "guard", "at": [22.5, 13.5]}


def roster(player):
    return list(player.window.showing.controls.player.selection.roster)


def test_the_chosen_squad_lasts_through_a_save_and_a_restart_and_can_be_changed(launch):
    player = launch(yard([*UNITS, GUARD], squad_size=2))
    player.choose("Play")
    assert player.page == "Choose your squad"
    player.click("Medic")
    assert [item.title for item in player.menu.page.items if item.is_on] == ["Rifleman", "Medic"]
    player.choose("Begin")
    player.run(0.5)
    assert player.page is None and roster(player) == ["rifleman", "medic"]
    player.press("F5", "F8")
    assert player.world.frame == 30 and roster(player) == ["rifleman", "medic"]
    for own in roster(player):
        player.window.game.send(Kill(own))
    player.run(0.1)
    player.choose("Play again")
    assert player.page is None and list(player.world.agents) == ["rifleman", "medic", "guard"]
    player.press("P")
    player.choose("Change the squad", "Scout", "Rifleman", "Begin")
    assert player.page == "Choose your squad" and player.menu.message == ("Choose at least one.", "bad")
    player.choose("Hunter", "Begin")
    assert roster(player) == ["hunter"]


def test_the_guards_are_introduced_with_those_that_they_can_call_in(launch):
    bugler = GUARD | {"archetype": "bugler"}
    player = launch(yard([UNITS[0], bugler], briefing="Go."))
    player.choose("Play", "Go on")
    assert player.titles == ["Bugler", "Soldier", "Begin"]
    assert not player.menu.grab().isNull()
    player.press("Esc")
    assert player.menu.page.above == "Briefing"
    player.choose("Go on", "Begin")
    player.press("P")
    player.choose("Who is out there")
    assert player.titles == ["Bugler", "Soldier", "Back"]


def test_the_bar_comes_with_the_first_unit_in_the_zone_and_counts_down_to_a_loss(launch):
    mission = {"id": "hill", "kind": "capture", "zone": "top", "seconds": 4, "lose_after": 5}
    zones = [{"id": "top", "at": [10, 2], "size": [4, 4]}]
    player = launch(yard([UNITS[0], GUARD | {"tree": None, "sight": None}], missions=[mission], zones=zones))
    player.choose("Play")
    player.run(0.2)
    assert under_way(player.world) == []
    player.window.game.send(Teleport("scout", (11, 3)))
    player.run(1)
    assert bar_of(player.world, *under_way(player.world))[2:4] == ("25%", "Capturing")
    for move in (Teleport("scout", (3, 13)), Teleport("guard", (11, 3))):
        player.window.game.send(move)
    player.run(3)
    assert bar_of(player.world, *under_way(player.world)).words == "Lost in 3 s!"
    player.window.grab()
    assert "contest 0" in player.window.showing.controls.hud.layout.boxes
