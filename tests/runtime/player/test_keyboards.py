"""Keys go by their positions, and are shown with the letters of the user's layout."""
# ruff: noqa: RUF001

import json
import random
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from runtime import open_project
from runtime.player.inputs import qt_inputs
from runtime.player.inputs.bindings import ACTIONS, Bindings, label_of
from runtime.player.inputs.migration import by_position
from runtime.player.inputs.qt_inputs import input_of
from runtime.player.keyboard import xkb
from runtime.player.keyboard.positions import MACOS, POSITIONS, US, WINDOWS, XKB
from runtime.player.storage.options import Options
from tests.support.adventurer import Adventurer
from tests.support.delver import GAME
from tests.support.gamer import yard
from tests.support.keyboards import DVORAK, FRENCH, RUSSIAN

SAMPLES = Path(__file__).parents[2] / "samples"
PRESS, PLAIN = QEvent.Type.KeyPress, Qt.KeyboardModifier.NoModifier
LAYOUTS = pytest.mark.parametrize("layout", [FRENCH, RUSSIAN, DVORAK], ids=["French", "Russian", "Dvorak"])


def alone():
    hero = {"format": 1, "player": True, "team": "intruders", "abilities": ["rifle"]}
    agents = [{"id": "hero", "archetype": "hero", "at": [4.5, 6.5]}]
    return yard(agents, {"archetypes/hero.json": hero}, objective=None)


@pytest.mark.parametrize(
    ("system", "codes"),
    [("linux", (25, 10, 47, 58, 94)), ("win32", (17, 2, 39, 50, 86)), ("darwin", (13, 18, 41, 46, 10))],
)
def test_each_system_has_its_own_numbers_for_the_same_keys(system, codes, monkeypatch):
    monkeypatch.setattr(qt_inputs, "sys", type("sys", (), {"platform": system, "maxunicode": sys.maxunicode}))
    native = [(0, code) if system == "darwin" else (code, 0) for code in codes]
    events = [QKeyEvent(QEvent.Type.KeyRelease, ord("Ж"), PLAIN, *numbers, 0) for numbers in native]
    assert list(map(input_of, events)) == ["W", "1", ";", "M", "IntlBackslash"]
    assert all(sorted(table.values()) == sorted(POSITIONS) for table in (XKB, WINDOWS, MACOS))


def test_the_keypad_has_its_own_signs_and_shares_the_digits(use_layouts):
    use_layouts(FRENCH)
    events = [QKeyEvent(PRESS, ord(own), Qt.KeyboardModifier.KeypadModifier) for own in "1-*"]
    assert [label_of(input_of(event)) for event in events] == ["1", "Num -", "Num *"]


@LAYOUTS
def test_the_same_keys_work_the_menu_and_walk_on_any_layout(layout, launch, use_layouts):
    typist, player = use_layouts(layout), launch(alone())
    typist.tap("S", "S", "W")
    assert player.menu.current == 1
    player.choose("Play")
    hero = player.world.agents["hero"]
    typist.down("W")
    player.run(0.3)
    typist.up("W", shift=True)
    player.run(0.3)
    stopped = hero.at
    assert stopped[0] == 4.5 and stopped[1] < 6
    typist.hold("A", player.run)
    assert hero.at[0] < 4 and hero.at[1] == stopped[1]


def test_the_french_1_aims_the_first_ability(play, use_layouts):
    typist, gamer = use_layouts(FRENCH), play()
    typist.tap("Q", "1")
    controller = gamer.controls.controller
    assert controller.aiming == next(iter(controller.squad.abilities))


def test_the_second_player_fires_with_the_key_that_the_lobby_names(launch, use_layouts):
    typist, host = use_layouts(RUSSIAN), launch(open_project("arena"))
    host.choose("Play", "Join with the second keys")
    assert any("Ь fires" in item.note for item in host.menu.page.items)
    host.choose("Start the match")
    host.run(0.1)
    typist.hold("M", host.run)
    assert any(event.kind == "used" for event in host.world.events("player 1"))


def test_a_hero_opens_the_inventory_with_the_key_on_its_button(launch, use_layouts):
    typist, user = use_layouts(DVORAK), Adventurer(launch(GAME).window)
    user.create("Ann")
    screen = user.window.showing
    typist.tap("I")
    assert screen.hud.key("inventory") == "C" and screen.sheets.panels["inventory"].isVisible()


def test_the_help_and_the_options_show_the_users_letters(launch, use_layouts):
    typist, player = use_layouts(FRENCH), launch(alone())
    player.choose("Options", "Keys and mouse", "Crouch")
    typist.tap(";")
    keys = {item.title: item.keys for item in player.menu.page.items}
    assert (keys["Up"], keys["Crouch"], keys["Ability 3"]) == (("Z", "Up"), ("M",), ("3",))
    player.press("Esc", "Esc")
    player.choose("Play")
    assert player.window.showing.controls.hud.help_rows()[0] == ("ZQSD", "Walk")
    assert Options().bindings.action("direct", ";") == "crouch"


def test_the_next_key_shows_a_switch_of_layout_that_was_not_announced(play, use_layouts):
    use_layouts(US, RUSSIAN)
    gamer = play(alone())
    use_layouts(RUSSIAN, US, announced=False).tap("Y")
    assert gamer.controls.hud.help_rows()[0] == ("ЦФЫВ", "Walk")


@pytest.mark.skipif(sys.platform != "linux", reason="XKB is Linux's")
def test_a_keymap_gives_its_layouts_with_the_one_in_use_first():
    keymap = b"""xkb_keymap {
        xkb_keycodes { <W> = 25; <HAT> = 34; };
        xkb_types { type "TWO_LEVEL" { modifiers = Shift; map[Shift] = 2; }; };
        xkb_compat { };
        xkb_symbols {
            key <W> { type = "TWO_LEVEL", [z, Z], [Cyrillic_tse, Cyrillic_TSE] };
            key <HAT> { type = "TWO_LEVEL", [dead_circumflex, dead_diaeresis] };
        };
    };"""
    russian, french = xkb.layouts_in(keymap, 1)
    assert (russian["W"], french["W"], french["["], french["A"]) == (
        ("ц", "Ц"),
        ("z", "Z"),
        ("^", "¨"),
        ("", ""),
    )


def options_from(home, bindings):
    home.mkdir()
    (home / "options.json").write_text(json.dumps({"format": 1, "music": 2, "bindings": bindings}))
    return Options()


@pytest.mark.parametrize(
    ("layouts", "saved", "kept"),
    [
        ([US], {"direct.jump": ["Z"], "direct.run": ["7"]}, {"jump": ("Z",), "run": ("7",), "up": ("W", "Up")}),
        ([FRENCH], {"direct.up": ["Z"], "direct.left": ["Q"]}, {"up": ("W",), "left": ("A",)}),
        ([FRENCH], {"direct.jump": ["M"]}, {"jump": (";",), "up": ("W", "Up")}),
        ([FRENCH], {"direct.jump": ["Z"]}, {"jump": ("W",), "up": ("Z", "Up")}),
        ([FRENCH], {"direct.ability_1": ["7"], "direct.ability_2": ["É"]}, {"ability_1": ("1", "7"), "ability_2": ("2",)}),
        ([FRENCH], {"direct.ability_1": ["pad:a", "mouse:left", "1"]}, {"ability_1": ("mouse:left", "1")}),
        ([FRENCH], {"direct.jump": ["\u17c4"]}, {"jump": ("[",)}),
        ([US], {"direct.jump": ["+"]}, {"jump": ("=", "Num +")}),
        ([US, RUSSIAN], {"direct.up": ["Ц"], "direct.jump": ["V"]}, {"up": ("W",), "jump": ("V",)}),
        ([RUSSIAN], {"direct.jump": ["V"]}, {"jump": ("V",)}),
    ],
)  # fmt: skip
def test_bindings_saved_by_letter_stay_on_the_keys_that_were_chosen(
    layouts, saved, kept, player_home, use_layouts
):
    use_layouts(*layouts)
    options = options_from(player_home, saved)
    assert {action: options.bindings.inputs("direct", action) for action in kept} == kept
    options.keep()
    use_layouts(DVORAK)
    later = Options()
    assert (later.chosen.format, later.chosen.music) == (2, 2)
    assert later.bindings.changes() == options.bindings.changes()


def test_a_letter_of_a_layout_that_is_absent_is_kept_until_that_is_back(player_home, use_layouts):
    use_layouts(US)
    options_from(player_home, {"direct.jump": ["Ж"]}).keep()
    use_layouts(RUSSIAN)
    assert Options().bindings.inputs("direct", "jump") == (";",)


@LAYOUTS
def test_no_key_that_was_bound_by_letter_changes_its_action(layout):
    letters = {place: plain.upper() for place, (plain, _) in layout.items() if plain.isalpha()}
    for seed in range(60):
        dice, old = random.Random(seed), Bindings()
        scheme = dice.choice(list(ACTIONS))
        for action in dice.sample(list(ACTIONS[scheme]), 6):
            old.bind(scheme, action, dice.choice(list(letters.values())))
        new = by_position(old.changes(), 1, [layout])
        for place, letter in letters.items():
            if (action := old.action(scheme, letter)) and letter not in ACTIONS[scheme][action].defaults:
                assert new.action(scheme, place) == action


@LAYOUTS
def test_both_samples_are_read_the_same_on_any_layout(layout, player_home, use_layouts):
    use_layouts(layout)
    player_home.mkdir()
    for sample in ("options-1.json", "options-2.json"):
        shutil.copy(SAMPLES / sample, player_home / "options.json")
        stored = json.loads((SAMPLES / sample).read_text())["bindings"]
        if any("Q" in inputs for name, inputs in stored.items() if name.startswith("direct.")):
            stored["direct.other_use"] = ["pad:dpleft"]  # A newer action gives up its default key.
        assert Options().bindings.changes() == stored


@pytest.mark.parametrize(("version", "kept"), [(1, "Q"), (2, "A")])
def test_a_binding_for_an_action_that_is_not_installed_is_kept(version, kept, player_home, use_layouts):
    use_layouts(FRENCH)
    player_home.mkdir()
    bindings = {"direct.grapple": ["A", "pad:x"], "racing.brake": ["A"]}
    (player_home / "options.json").write_text(json.dumps({"format": version, "bindings": bindings}))
    options = Options()
    assert not options.trouble and options.bindings.action("direct", "pad:x") == "reload"
    options.bindings.bind("direct", "jump", "F5")
    options.keep()
    assert Options().bindings.changes() == {
        "direct.grapple": [kept, "pad:x"],
        "racing.brake": [kept],
        "direct.jump": ["F5", "pad:a"],
        "direct.quick_save": [],  # It had that key.
    }


def test_options_from_a_later_release_are_not_guessed_at(player_home):
    player_home.mkdir()
    (player_home / "options.json").write_text('{"format": 3}')
    assert "format 3 is newer" in Options().trouble
