"""The stash's file, through crashes, damage and other programs."""

import gzip
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

from behaviours.assets.problems import BadInput
from runtime.features.rpg.character import Character, Item, Ledger, with_ledger
from runtime.features.rpg.player.autosave import Autosave
from runtime.features.rpg.player.roster import InUse, Roster, read_character
from runtime.features.rpg.player.stash import Stash
from runtime.features.rpg.player.stashing import Stashing, command_for, missed_transfers
from tests.runtime.player.test_dungeon import SAFE
from tests.support.townsfolk import Visitor

CAPS = tuple(Item(own, "cap", f"Cap {own}", "helmet") for own in range(3))
ANN = Character("Ann", inventory=CAPS, items_made=3, town=Ledger(identity="a"))


def loaded(folder, character):
    user, stash = Visitor(character, SAFE), Stash(folder)
    for transfer in missed_transfers(stash, character):
        assert not user.send(command_for("hero", transfer))
    autosave = Autosave(Roster(folder).file_of(character.name))
    return user, Stashing(stash, autosave, lambda: user.character, "hero", user.send)


def everything(folder, is_earlier=False):
    file = Roster(folder).file_of("Ann")
    user, stashing = loaded(folder, read_character(file.previous if is_earlier else file.latest))
    return sorted(item.title for item in (*user.rpg.inventory, *stashing.stash.items()))


def test_a_kill_after_any_write_neither_loses_nor_copies_an_item(tmp_path, monkeypatch):
    user, stashing = loaded(folder := tmp_path / "game", ANN)
    stashing.move(put=CAPS[:1])
    moments, commit = [], Path.replace

    def noting(draft, target):
        commit(draft, target)
        moments.append(
            shutil.copytree(folder / "characters", tmp_path / str(len(moments)) / "characters").parent
        )

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", noting)
        stashing.move(put=CAPS[1:])
        stashing.move(take=[0, 2])
        stashing.move(put=user.rpg.inventory[:1])
    assert len(moments) == 12
    for moment in moments:
        assert everything(moment) == everything(moment, is_earlier=True) == ["Cap 0", "Cap 1", "Cap 2"]
        Stash(moment).path.write_bytes(b"damaged")
        assert everything(moment) == ["Cap 0", "Cap 1", "Cap 2"]


@pytest.mark.parametrize("which", ["stash", "character"])
def test_nothing_moves_if_a_file_cannot_be_written(tmp_path, which):
    user, stashing = loaded(tmp_path, ANN)
    stashing.move(put=CAPS[:1])
    user.world.step(1)
    user.rpg.world.update_state(hero=replace(user.rpg.character, experience=1.0))
    (stashing.stash.path if which == "stash" else Roster(tmp_path).file_of("Ann").latest).chmod(0o444)
    with pytest.raises(BadInput, match="read-only"):
        stashing.move(put=CAPS[1:])
    assert (tuple(user.rpg.inventory), len(stashing.stash.items())) == (CAPS[1:], 1)


def test_a_new_character_does_not_inherit_the_transfers_of_a_deleted_namesake(tmp_path):
    _, stashing = loaded(tmp_path, ANN)
    stashing.move(put=CAPS)
    stashing.move(take=[1])
    assert loaded(tmp_path, with_ledger(ANN, identity="b"))[0].rpg.inventory == list(CAPS)


def test_transfers_at_one_moment_all_count(tmp_path):
    def fill(name):
        for count in range(8):
            Stash(tmp_path).transfer(Character(name, town=Ledger(transfers=count)), CAPS[:1])

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(fill, ("Ann", "Bob", "Cy")))
    assert len({item.id for item in Stash(tmp_path).items()}) == 24


def test_a_character_is_refused_while_another_program_has_it_and_free_once_that_is_killed(tmp_path):
    file = Roster(tmp_path).file_of("Ann")
    file.write(ANN)
    (tmp_path / "locks").mkdir()
    code = "import sys; from PySide6.QtCore import QLockFile\n"
    code += "lock = QLockFile(sys.argv[1]); print(lock.tryLock(0), flush=True); input()"
    command = [sys.executable, "-c", code, str(tmp_path / "locks" / f"{file.latest.stem}.lock")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"True"
        for attempt in (file.claim, file.delete):
            with pytest.raises(InUse):
                attempt()
        other.kill()
    assert file.claim().isLocked() and file.latest.exists()


@pytest.mark.parametrize(
    ("data", "cause"), [(b"junk", "not a Skulk save"), (gzip.compress(b'{"format": 99}', mtime=0), "newer")]
)
def test_a_stash_that_cannot_be_read_is_refused_and_left_alone(tmp_path, data, cause):
    _, stashing = loaded(tmp_path, ANN)
    stashing.move(put=CAPS[:1])
    for path in (stashing.stash.path, stashing.stash.spare):
        path.write_bytes(data)
    user, stashing = loaded(tmp_path, read_character(Roster(tmp_path).file_of("Ann").latest))
    with pytest.raises(BadInput, match=cause):
        stashing.move(put=CAPS[1:])
    assert len(user.rpg.inventory) == 2 and stashing.stash.path.read_bytes() == data


def test_the_sample_stash_opens_with_its_items_and_its_transfers(tmp_path):
    stash = Stash(tmp_path)
    stash.path.parent.mkdir()
    shutil.copyfile(Path(__file__).parents[2] / "samples/stash-1.skulkstash", stash.path)
    assert [(item.base, item.quality, len(item.stats)) for item in stash.items()] == [("ring", "rare", 4)]
    user, _ = loaded(tmp_path, ANN)
    assert [item.base for item in user.rpg.inventory] == ["cap", "staff"]
