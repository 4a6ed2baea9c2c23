"""Projects as people break them, and as they merely save them."""

import copy
import json
import random
import sys

import pytest

from behaviours import BadInput
from runtime import World, open_project
from runtime.lint.checking import check_project
from tests.support.damage import damaged
from tests.support.worlds import STARTER, room

LEVEL, TREE, SENTRY = "levels/yard.json", "trees/sentry.json", "archetypes/sentry.json"


def refusal(skulk, folder):
    status, out, err = skulk("run", folder, "--json")
    assert (status, out) == (2, "")
    return err


@pytest.mark.parametrize("file", ["project.json", LEVEL, TREE, SENTRY, "blackboards/watchful.json"])
@pytest.mark.parametrize(
    "content, cause",
    [
        (b" \r\n", "the file is empty"),
        (b'{"format": 1,\n "a": }', "line 2, column 7: not valid JSON"),
        (b'{"format": 2}', "format: format 2 is newer"),
        (b'{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> b\n}', "line 2: merge-conflict marker"),
        (b'{"a": "caf\xe9"}', "line 1: the text is not UTF-8"),
        (b"[]", "expected an object"),
        (b'{"keys": {"a": 1, "a": 2}}', 'keys: duplicate name "a"'),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_broken_file_is_named_with_its_cause_and_nothing_else_is_blamed(
    skulk, starter, file, content, cause
):
    (starter / file).write_bytes(content)
    (line,) = refusal(skulk, starter).splitlines()
    assert f"{file}: {cause}" in line.replace("\\", "/")


@pytest.mark.parametrize("file", ["project.json", LEVEL, TREE, SENTRY, "blackboards/watchful.json"])
def test_a_missing_file_is_named(skulk, starter, file):
    (starter / file).unlink()
    assert file in refusal(skulk, starter)


@pytest.mark.parametrize(
    "file, old, new, problem",
    [
        (LEVEL, '"thief"', '"north"', 'agents[1].id: duplicate id "north"; agents[0] has it too'),
        (
            LEVEL,
            "#########..####",
            "########..####",
            "tiles[8]: ragged rows: this row is 23 tiles long, but the others are 24",
        ),
        (LEVEL, "#########..####", "#########.?####", 'tiles[8]: unknown tile "?" in column 10'),
        (LEVEL, '"at": [2.5, 1.5]', '"at": [0.5, 1.5]', "agents[0].at: the agent starts in a wall tile"),
        (LEVEL, '"at": [2.5, 1.5]', '"at": [NaN, 1.5]', "agents[0].at: expected a number"),
        (
            LEVEL,
            '"patrol": "round"',
            '"patrol": "rond"',
            'agents[0].patrol: unknown patrol "rond"; did you mean "round"?',
        ),
        (LEVEL, '"loop"', '"looop"', 'patrols.round.mode: unknown choice "looop"; did you mean "loop"?'),
        (
            LEVEL,
            '"goal"',
            '"gaol"',
            'agents[1].keys.gaol: unknown key of the tree errand "gaol"; did you mean "goal"?',
        ),
        (LEVEL, '"facing": 0', '"speed": "fast"', 'agents[0].speed: expected a number, got "fast"'),
        (SENTRY, '"speed": 2.5', '"speed": -1', "speed: expected a number >= 0.0, got -1"),
        (SENTRY, '"range": 8', '"range": null', "sight.range: expected a number, got null"),
        (SENTRY, '"seen": "target"', '"seen": "waypoint"', "sight.writes.seen: needs a key of type actor"),
        (SENTRY, '"format": 1', '"extends": "sentry"', 'extends: "sentry" extends itself'),
        (
            SENTRY,
            '"last_seen"}',
            '"last_seen",}',
            "line 14, column 59: not valid JSON: a comma follows the last item",
        ),
    ],
)
def test_a_mistake_is_reported_with_its_file_place_and_cause(skulk, starter, file, old, new, problem):
    (starter / file).write_text((STARTER / file).read_text().replace(old, new))
    assert f"error: {file}: {problem}" in refusal(skulk, starter)


def test_names_that_differ_only_by_case_are_refused(skulk, starter):
    twin = starter / "trees/Sentry.json"
    if twin.exists():
        pytest.skip("this file system cannot hold both")
    twin.write_bytes((starter / TREE).read_bytes())
    assert "trees/sentry.json: its name differs from trees/Sentry.json only by case" in refusal(
        skulk, starter
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_link_out_of_the_project_is_refused(skulk, starter):
    (starter / "trees/outside.json").symlink_to(STARTER / TREE)
    assert "trees/outside.json: it is a link to a file outside the project" in refusal(skulk, starter)


def test_shared_keys_must_be_declared_alike(skulk, starter):
    for name, kind in (("sentry", "bool"), ("errand", "int")):
        path = starter / f"trees/{name}.json"
        path.write_text(
            path.read_text().replace(
                '"keys": {', f'"keys": {{"alarm": {{"type": "{kind}", "scope": "world"}},'
            )
        )
    assert "keys.alarm: it is int with world scope here, but bool" in refusal(skulk, starter)


@pytest.mark.parametrize(
    "fields, limit",
    [
        ({"tiles": room(2049, 3)}, "limit of 2048 × 2048"),
        ({"tiles": room(3, 2049)}, "limit of 2048 × 2048"),
        ({"tiles": room(), "agents": [{"at": [2, 2]}] * 50_001}, "limit of 50,000"),
    ],
)
def test_a_level_past_a_limit_is_refused(skulk, starter, fields, limit):
    (starter / LEVEL).write_text(json.dumps(fields))
    assert limit in refusal(skulk, starter)


def test_a_file_past_the_limit_is_refused_unread(skulk, starter):
    with (starter / TREE).open("ab") as file:
        file.truncate(64 * 2**20 + 1)
    assert "limit of 64 MB" in refusal(skulk, starter)


def test_an_unknown_field_is_a_warning_with_the_nearest_name(skulk, starter):
    (starter / SENTRY).write_text((STARTER / SENTRY).read_text().replace("half_angle", "halfangle"))
    status, _, err = skulk("run", starter)
    assert status == 0
    assert (
        err == f'warning: {SENTRY}: sight.halfangle: unknown field "halfangle"; did you mean "half_angle"?\n'
    )


@pytest.mark.parametrize("encoding, newline", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_files_as_other_systems_save_them_give_the_same_run(skulk, starter, encoding, newline):
    for path in starter.rglob("*.json"):
        path.write_text(path.read_text(), encoding, newline=newline)
    (starter / "trees/._sentry.json").write_bytes(b"\0\5")
    hashes = {json.loads(skulk("run", folder, "--json")[1])["state_hash"] for folder in (starter, STARTER)}
    assert len(hashes) == 1


def test_a_file_name_with_a_decomposed_accent_is_found(starter):
    (starter / "trees/errand.json").rename(starter / "trees/corve\u0301e.json")
    (starter / "archetypes/runner.json").write_text('{"tree": "corv\\u00e9e"}')
    assert check_project(open_project(starter)) == []


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_project_is_refused_or_runs_and_never_crashes(seed):
    rng, whole = random.Random(seed), open_project("practice")
    for _ in range(25):
        file = rng.choice(sorted(whole.documents))
        project = whole.edited({file: damaged(copy.deepcopy(whole.documents[file]), rng)})
        errors = [problem for problem in check_project(project) if problem.severity == "error"]
        try:
            World(project).step(30)
        except BadInput as refused:
            assert errors, refused
