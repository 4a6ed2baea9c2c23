"""Finding a node type by what a designer types. The tables are model-labelled."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from behaviours import Task, param
from runtime.project.own_code import built_in_nodes
from studio.editors.tree.node_search import matching

FIRST = {
    "MoveTo": "walk, go, chase, follow, move, go to, Walking, chasing, chase the player, mt, move_to, mvoe, wlak",
    "Flee": "run away, escape, retreat, run away from him, fleeing, escpae",
    "LookAround": "look, scan, la, look ar, lookaruond",
    "TurnTo": "face, turn, look at, rotate, face the target",
    "UseAbility": "shoot, hit, attack, shooting, hitting, cast, atack, shoots, ability",
    "MakeNoise": "shout, yell, play sound, noise",
    "TellTeam": "alert, warn, call for help, alarm",
    "Wait": "wait, delay, pause, timer, sleep, idle, wait 2 seconds, wiat, w",
    "Check": "if, when, condition, expr, chekc",
    "Loop": "repeat, forever, loop, retry, repaet",
    "LoopWhile": "while",
    "WaitFor": "until, wf",
    "TimeLimit": "timeout, give up, tl",
    "RunQuery": "hide, cover, find cover",
    "NextWaypoint": "guard, patrol, nxtwp, waypoint, nw",
    "SetKey": "remember, set, store, remeber",
    "ClearKeys": "forget, reset, clear",
    "RandomSelector": "dice, random, chance",
    "Selector": "s, sel, or, fallback, selctor, delector, slect",
    "Sequence": "seq, then, sequnce, sequense, seqeu",
    "CanSee": "see, line of sight, visible",
    "IsNear": "near, close, range",
    "Invert": "not",
    "SetGait": "sneak, sprint, crouch",
    "Cooldown": "cool, cool down, cooldwon",
    "Fire": "fire, signal",
    "ReactiveSequence": "reactive s, ReactiveSequence",
}
ABSENT = {
    "walk": "Dodge HasPath HoldFocus Jump TurnTo Wait",
    "go": "IsNear ForceSuccess",
    "hit": "WhileDoElse SequenceWithMemory",
    "if": "SkippingFallback ReactiveFallback",
    "face": "ForceSuccess Placeholder",
    "shout": "UseAbility",
    "shoot": "MakeNoise",
    "pause": "Parallel LookAround",
    "dice": "KeepDistance TrackDistance",
    "hide": "WhileDoElse Placeholder",
    "look": "Loop",
    "timer": "SimpleParallel",
}


def found(typed, more=(), trees=()):
    return [
        getattr(one, "__name__", one) for one in matching([*built_in_nodes().values(), *more], typed, trees)
    ]


def test_a_designers_word_a_part_of_a_name_or_a_slip_puts_the_right_type_first():
    wanted = {typed: [name] for name, texts in FIRST.items() for typed in texts.split(", ")}
    assert {typed: found(typed)[:1] for typed in wanted} == wanted


def test_a_word_offers_a_few_types_and_none_that_only_shares_its_letters():
    for typed, names in ABSENT.items():
        assert not set(found(typed)) & set(names.split()), typed
        assert 0 < len(found(typed)) <= 6, typed


def test_a_word_for_what_no_node_does_finds_nothing():
    texts = "ladder, banana, swim, fly, dance, eat, cake, gold, music, colour, lorry, tulip, ?, (, 門"
    assert {typed: found(typed) for typed in texts.split(", ") if found(typed)} == {}


def test_a_door_finds_the_nodes_that_use_one_and_no_others():
    assert found("door") == ["UseThing", "CanUseThing"]


def test_every_type_is_found_by_its_name_and_each_of_skulks_own_has_words():
    for name, cls in built_in_nodes().items():
        is_imported = ".btcpp." in cls.__module__
        assert found(name)[0] == name and name in found(cls.title().lower())[: 3 if is_imported else 1]
        assert is_imported or vars(cls).get("search_words"), name


def test_a_projects_node_is_found_by_its_words_or_else_its_summary_and_a_tree_by_its_name():
    class Unbar(Task):
        """Lifts a bar."""

        search_words = "portcullis, open up"

    class Paddle(Task):
        """Swims across."""

        search_words: str = param("", doc="A parameter may still have this name.")

    own = (Unbar, Paddle)
    assert (found("portcullis", own), found("swim", own)) == (["Unbar"], ["Paddle"])
    assert found("cover", trees=["take_cover", "flee"]) == ["RunQuery", "take_cover"]


@pytest.mark.parametrize("in_palette", [False, True])
def test_an_empty_result_says_what_to_try_and_enter_adds_nothing(studio, in_palette):
    studio.click_node("patrol")
    if in_palette:
        search, listing = studio.window.nodes.search, studio.window.nodes.types
    else:
        studio.press("Tab")
        search, listing = QApplication.activePopupWidget().search, QApplication.activePopupWidget().listing
    QTest.keyClicks(search, "ladder\r")
    assert (listing.topLevelItemCount(), studio.workspace.history.count()) == (0, 0)
    assert listing.advice.startswith("No node fits “ladder”.") and "Stub" in listing.advice
    search.clear()
    QTest.keyClicks(search, "shout\r")
    assert studio.part("patrol")["children"][-1]["type"] == "MakeNoise"
