"""One command has git merge a project with Skulk, and a clone without it is told what to do."""

import pytest

from behaviours.assets.clashes import clashes_in
from behaviours.assets.files import read_document
from tests.support.repositories import commit, git, start_repository, write_files

FILE = "my game/archetypes/orcs/grunt.json"


def clash(folder):
    start = git(folder, "rev-parse", "HEAD")
    write_files(folder, {FILE: {"speed": 2, "health": 5}})
    theirs = commit(folder)
    git(folder, "checkout", "-q", start)
    write_files(folder, {FILE: {"speed": 3, "team": "orcs"}})
    commit(folder)
    with pytest.raises(AssertionError):
        git(folder, "merge", theirs)


@pytest.fixture
def repository(tmp_path):
    write_files(
        tmp_path, {"my game/project.json": {}, FILE: {"speed": 1}, "my game/.gitattributes": "*.png binary"}
    )
    start_repository(tmp_path)
    return tmp_path


def test_setting_up_keeps_what_was_there_and_can_be_repeated(skulk, repository):
    status, said, _ = skulk("setup-git", repository / "my game")
    assert status == 0 and "each teammate runs `skulk setup-git`" in said
    paths = [repository / "my game/.gitattributes", repository / ".git/config"]
    once = [path.read_bytes() for path in paths]
    assert skulk("setup-git", repository / "my game")[0] == 0
    assert [path.read_bytes() for path in paths] == once and once[0].startswith(b"*.png binary\n")
    for file, driver in ((FILE, "skulk"), ("my game/tables/a.csv", "skulk"), ("package.json", "unspecified")):
        assert git(repository, "check-attr", "merge", file).endswith(driver)


def test_a_clone_that_was_not_set_up_is_told_how_to_have_skulk_merge_the_file(skulk, repository):
    clash(repository)
    said = "".join(skulk("check", repository / "my game")[1:])
    assert "`skulk setup-git`, and then `git checkout --merge`" in said
    skulk("setup-git", repository / "my game")
    git(repository, "checkout", "--merge", FILE)
    document = read_document(repository / FILE, FILE)
    assert (document["health"], document["team"]) == (5, "orcs")
    assert [one.what for one in clashes_in(document, FILE)] == ["speed"]


def test_if_skulk_has_been_removed_git_still_shows_both_sides(skulk, repository, monkeypatch):
    monkeypatch.setattr("sys.executable", str(repository / "it's 100% gone"))
    skulk("setup-git", repository / "my game")
    commit(repository)
    clash(repository)
    assert "<<<<<<< ours" in (repository / FILE).read_text()


def test_a_folder_that_is_no_project_or_is_not_in_git_is_left_alone(skulk, repository, tmp_path_factory):
    status, _, said = skulk("setup-git", repository)
    assert status == 2 and "give the project's folder" in said
    write_files(folder := tmp_path_factory.mktemp("alone"), {"project.json": {}})
    status, _, said = skulk("setup-git", folder)
    assert status == 2 and "git init" in said and not (folder / ".gitattributes").exists()
