import hashlib
import sys

import pytest

from behaviours.assets.problems import BadInput
from runtime.project.folder import open_project
from runtime.project.media import are_alike
from runtime.versioning.git import Repository
from tests.support.repositories import commit, git, start_repository, write_files

TREE = {"format": 1, "root": {"type": "Wait", "id": "rest"}}


@pytest.fixture
def game(tmp_path):
    """A project in a subfolder of its repository."""
    folder = tmp_path / "repo" / "jeu vidéo"
    write_files(folder, {"project.json": {}, "trees/gardé.json": TREE, "art/a.png": b"x" * 2000})
    write_files(folder.parent, {"trees/other.json": TREE})
    start_repository(folder.parent)
    return folder


def test_a_revision_is_read_as_it_was_and_the_work_tree_is_left_alone(game):
    before = open_project(game).documents
    write_files(game, {"trees/gardé.json": None, "trees/new.json": TREE, "art/a.png": b"y"})
    status = git(game, "status", "--porcelain")
    project = Repository(game).project_at("main")
    assert project.documents == before
    assert project.media.read("art/a.png") == b"x" * 2000
    assert git(game, "status", "--porcelain") == status


def test_the_log_has_only_the_commits_that_touch_the_project(game):
    write_files(game.parent, {"notes.txt": "hello"})
    commit(game.parent, "Elsewhere")
    write_files(game, {"trees/new.json": TREE})
    latest = commit(game, "Add a trée")
    repository = Repository(game)
    assert [(one.subject, one.author) for one in repository.log()] == [
        ("Add a trée", "Test author"),
        ("Start", "Test author"),
    ]
    assert repository.commit().id == latest
    assert repository.commit(":/Elsewhere").id == repository.commit("HEAD~1").id
    assert repository.branches() == ["main"]


@pytest.mark.parametrize("revision", ["nope", "", "--output=x", "-n1", "HEAD\nHEAD", "HEAD:trees", "@{u}"])
def test_a_bad_revision_is_refused_and_is_never_an_option(game, revision):
    with pytest.raises(BadInput, match="git knows no revision"):
        Repository(game).project_at(revision)
    assert not git(game, "status", "--porcelain")


def test_no_repository_no_commit_and_no_git_each_have_their_own_error(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    with pytest.raises(BadInput, match="not in a git repository"):
        Repository(tmp_path)
    git(tmp_path, "init", "-q")
    with pytest.raises(BadInput, match="no commit yet"):
        Repository(tmp_path).project_at()
    assert Repository(tmp_path).log() == []
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match="git is not installed"):
        Repository(tmp_path)


def test_a_project_is_empty_before_its_first_commit_and_a_broken_file_is_set_aside(game):
    other = game.parent / "other"
    write_files(other, {"project.json": "{", "trees/a.json": TREE})
    assert Repository(other).project_at().documents == {}
    commit(other)
    project = Repository(other).project_at()
    assert (list(project.documents), list(project.library.broken)) == (["trees/a.json"], ["project.json"])


def test_the_python_of_a_revision_runs_only_if_trusted(game, tmp_path):
    mark = tmp_path / "ran"
    write_files(game, {"nodes/own.py": f"open({str(mark)!r}, 'w').close()"})
    commit(game)
    assert Repository(game).project_at().code.awaits_trust
    assert not mark.exists()
    assert Repository(game).project_at(trust=True).code.is_loaded
    assert mark.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")
def test_links_are_followed_inside_the_project_only(game, tmp_path):
    write_files(tmp_path, {"private.json": TREE})
    (game / "trees/twin.json").symlink_to("gardé.json")
    (game / "trees/private.json").symlink_to(tmp_path / "private.json")
    commit(game)
    project = Repository(game).project_at()
    assert project.documents["trees/twin.json"] == TREE
    assert "outside the project" in project.library.broken["trees/private.json"][0].message


def test_a_picture_that_lfs_keeps_is_like_the_one_on_disk(game):
    digest = hashlib.sha256(b"x" * 2000).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 2000\n"
    write_files(game, {"art/b.png": pointer})
    commit(game)
    stored = Repository(game).project_at().media.file("art/b.png")
    assert are_alike(stored, open_project(game).media.file("art/a.png"))


def test_the_variables_that_git_gives_a_hook_do_not_mislead_it(game, monkeypatch):
    monkeypatch.setenv("GIT_DIR", ".git")
    assert "trees/gardé.json" in Repository(game).project_at().documents
