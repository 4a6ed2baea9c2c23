"""Skulk knows what git is in the middle of, and so can say whose each side is and how to go on."""

import pytest

from runtime.versioning.git import Repository
from runtime.versioning.merge_state import merge_under_way, recent_bases, unmerged_files
from tests.support.repositories import commit, git, start_repository, write_files


@pytest.mark.parametrize(
    ("command", "ours", "theirs", "going_on"),
    [
        ("merge", "Mine", "Other", "git commit"),
        ("rebase", "Other", "Mine", "git rebase --continue"),
        ("cherry-pick", "Mine", "Other", "git cherry-pick --continue"),
    ],
)
def test_the_commands_that_are_given_finish_it(tmp_path, monkeypatch, command, ours, theirs, going_on):
    monkeypatch.setenv("GIT_EDITOR", "true")
    write_files(tmp_path, {"game/a.txt": "0"})
    start, repository = start_repository(tmp_path), Repository(tmp_path / "game")
    for branch in ("Other", "Mine"):
        git(tmp_path, "checkout", "-q", "-b", branch, start)
        write_files(tmp_path, {"game/a.txt": branch})
        commit(tmp_path, branch)
    with pytest.raises(AssertionError):
        git(tmp_path, command, "Other")
    state = merge_under_way(repository)
    assert (state.ours.subject, state.theirs.subject, state.going_on) == (ours, theirs, going_on)
    assert list(unmerged_files(repository)) == ["a.txt"] and start in recent_bases(repository)
    write_files(tmp_path, {"game/a.txt": "Both"})
    git(tmp_path / "game", "add", "--update", ".")
    git(tmp_path / "game", *going_on.split()[1:])
    assert merge_under_way(repository) is None and not git(tmp_path, "status", "--porcelain")
