import gzip
import itertools
import os
import re
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from behaviours.assets.problems import BadInput
from runtime.features.rpg import floors
from runtime.features.rpg.character import Character
from runtime.features.rpg.player.roster import Roster, read_character, stem_of
from runtime.player.storage.home import home
from tests.support.delver import GAME

SAMPLE = Path(__file__).parents[2] / "samples" / "character-1.skulkhero"
NAMES = (
    "CON",
    "nul.txt",
    "../../up",
    "a/b",
    "a\\b",
    "a:b",
    "a?b",
    "...",
    "<b>Bo</b>",
    "Ærø",
    "勇者",
    "魔王",
    "🐉",
    "ǆ" * 24,
)


def test_any_name_has_a_file_of_its_own_that_every_system_allows():
    roster = Roster(home())
    for name in NAMES:
        assert roster.why_not(name) == ""
        roster.file_of(name).write(Character(name))
    assert {entry.name for entry in roster.entries()} == set(NAMES)
    files = [path.name for path in roster.folder.iterdir()]
    assert len(files) == len(NAMES)
    assert all(re.fullmatch(r"[a-z0-9-]{1,24}_[0-9a-f]{12}\.skulkhero", name) for name in files)


def test_names_that_read_the_same_are_the_same_and_a_blank_one_is_refused():
    assert stem_of("Zoë  Ray ") == stem_of("zoe\u0308 RAY") != stem_of("Zoe Ray")
    assert {Roster(home()).why_not(name) for name in ("", "  ", "\u200b")} == {"Type a name first."}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it kills a copy of this process")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_process_that_is_killed_at_any_step_of_a_write_loses_only_that_write():
    roster, levels, drafts = Roster(home()), set(), 0
    for step in itertools.count():
        file = roster.file_of(name := f"Ann {step}")
        for level in (1, 2):
            file.write(Character(name, level=level))
        was_killed = killed_at(step, file.write, Character(name, level=3))
        [entry] = [one for one in roster.entries() if one.name == name]
        assert entry.trouble is None
        levels.add((entry.character.level, read_character(file.previous).level))
        drafts += len(list(roster.folder.glob(".*.tmp")))
        file.delete()
        assert not list(roster.folder.iterdir())
        if not was_killed:
            break
    assert levels == {(2, 1), (2, 2), (3, 2)} and drafts


def killed_at(step, write, character):
    """Whether a child that writes was ended, with no tidying up, after that many calls that touch a file."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    calls, touching = itertools.count(), {"open", "write", "flush", "fsync", "replace", "rename", "unlink"}

    def watch(_, event, called):
        if event == "c_return" and called.__name__ in touching and next(calls) == step:
            os._exit(9)

    try:
        sys.setprofile(watch)
        write(character)
    finally:
        os._exit(0)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "cut short or damaged"),
        (lambda data: data[:30] + bytes([data[30] ^ 1]) + data[31:], "cut short or damaged"),
        (lambda data: b"hello", "not a Skulk save"),
        (lambda data: gzip.compress(b'{"format": 1, "character": {"level": 0}}'), "cut short or damaged"),
        (lambda data: gzip.compress(b'{"format": 99}'), "newer than this release"),
    ],
)
def test_a_save_that_cannot_be_read_is_listed_with_why_and_never_replaces_a_good_one(spoil, cause):
    roster = Roster(home())
    file = roster.file_of("Ann")
    for level in (1, 2):
        file.write(Character("Ann", level=level))
    file.latest.write_bytes(bad := spoil(file.latest.read_bytes()))
    [entry] = roster.entries()
    assert entry.character.level == 1 and cause in str(entry.trouble.problems[0])
    with pytest.raises(BadInput, match=file.latest.name):
        read_character(file.latest)
    file.write(Character("Ann", level=3))
    assert [read_character(path).level for path in (file.latest, file.previous)] == [3, 1]
    assert [path.read_bytes() for path in roster.folder.glob("*kept*")] == [bad]


def test_the_sample_character_goes_on_from_where_it_was():
    character = read_character(SAMPLE)
    world = floors.enter(GAME, character, 0)
    world.apply_commands()
    assert character.floor == world.level.floor == 1 and character.talents and character.inventory
    assert replace(floors.leave(world), delve=None) == replace(character, delve=None)
