import errno
import os
import shutil
import stat
import sys
import time

import pytest

from behaviours.assets.files import write_bytes
from behaviours.assets.problems import BadInput
from behaviours.assets.replacing import ReadOnly, delete_file, make_writable, replacing

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, modes or pipes")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "tree.json").write_bytes(b"old")
    return tmp_path / "tree.json"


def held_open(monkeypatch, name, times):
    """Makes `os.<name>` fail that many times, as on Windows while another program has the file open."""
    real, tries = getattr(os, name), []

    def refusing(*arguments):
        tries.append(arguments)
        if len(tries) <= times:
            raise PermissionError(errno.EACCES, "Access is denied")
        real(*arguments)

    monkeypatch.setattr(os, name, refusing)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    return tries


def test_the_file_changes_only_when_the_block_ends(path):
    with replacing(path) as draft:
        draft.write_bytes(b"new")
        assert path.read_bytes() == b"old"
    assert path.read_bytes() == b"new" and list(path.parent.iterdir()) == [path]


def test_an_interrupted_block_leaves_the_old_file_and_no_draft(path):
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_bytes(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


@posix_only
@pytest.mark.parametrize("target", ["tree.json", "not-yet.json"])
def test_a_symbolic_link_is_written_through(path, target):
    (path.parent / "links").mkdir()
    (link := path.parent / "links/link.json").symlink_to(f"../{target}")
    write_bytes(link, b"new")
    assert link.is_symlink() and (path.parent / target).read_bytes() == b"new"


@posix_only
def test_a_loop_of_links_is_refused_and_kept(tmp_path):
    (link := tmp_path / "link.json").symlink_to("link.json")
    with pytest.raises(BadInput, match=r"link\.json: cannot be written"):
        write_bytes(link, b"new")
    assert link.is_symlink() and list(tmp_path.iterdir()) == [link]


@posix_only
def test_deleting_a_symbolic_link_leaves_its_target(path):
    (link := path.with_name("link.json")).symlink_to(path)
    path.chmod(0o444)
    delete_file(link)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("data", [b"", b"n", b"new", b"much longer"])
def test_hard_links_go_on_sharing_the_file(path, data):
    os.link(path, twin := path.with_name("twin.json"))
    write_bytes(path, data)
    assert twin.read_bytes() == data and twin.samefile(path) and len(list(path.parent.iterdir())) == 2


def test_a_full_disk_leaves_a_hard_linked_file_whole(path, monkeypatch):
    def fill_up(source, target):
        target.write(source.read(2))
        raise OSError(errno.ENOSPC, "No space left on device")

    os.link(path, path.with_name("twin.json"))
    monkeypatch.setattr(shutil, "copyfileobj", fill_up)
    with pytest.raises(BadInput, match="No space left"):
        write_bytes(path, b"much longer")
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize("change", [lambda path: write_bytes(path, b"new"), delete_file])
def test_a_read_only_file_is_left_alone_until_it_is_made_writable(path, change):
    path.chmod(0o444)
    with pytest.raises(ReadOnly, match=r"tree\.json: cannot be \w+: the file is read-only"):
        change(path)
    assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]
    make_writable(path)
    change(path)
    assert not path.exists() or path.read_bytes() == b"new"


def test_a_file_that_is_locked_while_the_draft_is_written_is_left_alone(path):
    with pytest.raises(ReadOnly), replacing(path):
        path.chmod(0o444)
    assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


@posix_only
def test_a_private_file_stays_private_and_so_does_its_draft(path):
    path.chmod(0o600)
    with replacing(path) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_bytes(pipe, b"new")
        assert reader.read() == b"new" and pipe.is_fifo()


@posix_only
def test_the_longest_name_can_be_written(tmp_path):
    write_bytes(path := tmp_path / ("n" * 255), b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_is_open_for_a_moment_is_waited_for(path, monkeypatch):
    held_open(monkeypatch, "replace", 3)
    write_bytes(path, b"new")
    assert path.read_bytes() == b"new"
    held_open(monkeypatch, "unlink", 3)
    delete_file(path)
    assert not list(path.parent.iterdir())


def test_a_file_that_stays_open_is_reported_and_no_draft_is_left(path, monkeypatch):
    held_open(monkeypatch, "replace", 1000)
    with pytest.raises(BadInput, match="cannot be written: Access is denied"):
        write_bytes(path, b"new")
    assert path.read_bytes() == b"old" and list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows minds")
def test_on_windows_an_open_file_is_named_as_the_cause_and_written_once_it_is_closed(path, monkeypatch):
    with path.open("rb") as reader:
        monkeypatch.setattr(time, "sleep", lambda seconds: None)
        with pytest.raises(BadInput, match="another program has it open"):
            write_bytes(path, b"new")
        monkeypatch.setattr(time, "sleep", lambda seconds: reader.close())
        write_bytes(path, b"new")
    assert path.read_bytes() == b"new" and list(path.parent.iterdir()) == [path]


def test_the_check_is_made_again_after_each_wait(path, monkeypatch):
    tries = held_open(monkeypatch, "replace", 1)

    def check():
        if tries:
            raise ValueError("whoever had it open has changed it")

    with pytest.raises(ValueError, match="changed it"), replacing(path, check):
        pass
    assert path.read_bytes() == b"old"
