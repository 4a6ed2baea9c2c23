"""What is packed of a project is the same for a game, a recording and a scenario's worker."""

import json
import py_compile
import re
import shutil
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

from runtime import EditAssets, open_project
from runtime.debugging.reading import read_recording
from runtime.packing.choosing import contents_of_game, contents_of_run
from runtime.packing.standalone import _imports_of_nodes
from runtime.project.archive import archive_of
from runtime.recording.files import save_recording
from runtime.recording.rerunning import verify
from runtime.scenarios.series import Series
from runtime.scenarios.worker import PackedSeries, PackedWorker
from tests.support.projects import link, write_files
from tests.support.runs import play, run_of
from tests.support.scenarios import expect, fact
from tests.support.trees import node, tree

SAMPLE = Path(__file__).parents[1] / "samples/game-1-packages.skulk"
GREET = '''"""It has no use for "private/credentials.json"."""
from pathlib import Path
from py_trees.common import Status
from behaviours import Task
from .lib.util import WORD

ROOT = Path(__file__).parent.parent


class Greet(Task):
    def update(self):
        from .lib import late
        assert (ROOT / "data" / "names.txt").read_text() == WORD == late.WORD
        assert ROOT.joinpath("".join(["ex", "tra/b", ".bi", "n"])).read_bytes() == bytes(range(256))
        return Status.RUNNING
'''
NEEDED = {
    "nodes/greet.py": GREET,
    "nodes/lib/__init__.py": "",
    "nodes/lib/util.py": "from .deep.word import WORD",
    "nodes/lib/deep/word.py": "WORD = 'hi'",
    "nodes/lib/late.py": "from . util import *",
    "data/names.txt": "hi",
    "extra/b.bin": bytes(range(256)),
}
IDLE = {"seconds": 0.2, "expect": [expect("never", fact("dead", "thief"))]}
SECRET = dict.fromkeys(
    (
        "private/credentials.json",
        "data/wages.csv",
        "nodes/lib/keys.py",
        "nodes/.old.py",
        "extra/.env",
        "a.json",
        "tables/salaries.csv",
    ),
    "'hunter2'",
)


def include(folder, *entries):
    fields = json.loads((folder / "project.json").read_text())
    write_files(folder, {"project.json": fields | {"include": entries}})


def with_python(folder):
    greeting = {"trees/errand.json": tree(node("Greet"), {"goal": {"type": "point"}})}
    write_files(folder, NEEDED | SECRET | greeting | {"scenarios/idle.json": IDLE})
    include(folder, "extra")
    return folder


def data_of(folder):
    project = open_project(folder)
    return set(contents_of_game(project, ["yard"]).files) - {"nodes/mine.py"}


def test_a_game_holds_what_is_named_imported_or_included_and_says_what_it_left_out(skulk, starter, tmp_path):
    write_files(with_python(starter), {f"art/{number}.psd": "" for number in range(9)})
    status, out, _ = skulk("export", starter, "-o", game := tmp_path / "game.skulk", "--trust")
    with zipfile.ZipFile(game) as archive:
        assert {name for name in archive.namelist() if not name.endswith(".json")} == set(NEEDED)
        assert not any(b"hunter2" in archive.read(name) for name in archive.namelist())
    packed, _, left = out.partition("Left out")
    assert status == 0 and all(file in packed for file in NEEDED)
    assert all(file in left and file not in packed for file in (*SECRET, "art/"))
    shutil.rmtree(starter)
    assert skulk("run", game, "--trust", "--seconds", 0.1)[0] == 0


def test_a_recording_holds_the_same_files_and_verifies_with_the_project_gone(skulk, starter, tmp_path):
    path = tmp_path / "run.skulkrec"
    assert skulk("run", with_python(starter), "--trust", "--seconds", 0.2, "--record", path)[0] == 0
    shutil.rmtree(starter)
    project = read_recording(path).project
    assert set(project.code.sources) == set(NEEDED) and "hunter2" not in json.dumps(project.documents)
    assert skulk("replay", path, "--verify", "--trust")[0] == 0


def test_a_recording_holds_what_a_live_edit_named_or_changed(starter, tmp_path):
    project = open_project(write_files(starter, {"lore/a.txt": "", "tables/notes.csv": "name\nold"}))
    table, errand = (
        "tables/notes.csv",
        tree(node("Wait"), {"at": {"type": "string", "default": "lore/a.txt"}}),
    )
    run = run_of(project)
    for changes in ({table: None, "trees/spare.json": errand}, {table: project.documents[table]}):
        run.send(EditAssets(changes))
        play(run, run.live.frame + 2)
    save_recording(path := tmp_path / "run.skulkrec", run.recording, run.live.state_hash())
    recording = read_recording(path)
    assert list(recording.project.code.sources) == ["lore/a.txt"] and verify(recording)[1] is None


def test_a_standalone_game_gets_the_modules_that_are_imported_from_a_package(starter):
    code = "from xml.dom import minidom\nfrom . import lib\nimport_module('html.parser')"
    assert _imports_of_nodes(write_files(starter, {"nodes/a.py": code})) >= {"xml.dom.minidom", "html.parser"}


def test_a_worker_is_sent_the_same_files(starter):
    series = Series(open_project(with_python(starter), trust=True))
    packed_series = PackedSeries.of(series)
    shutil.rmtree(starter)
    result = PackedWorker(packed_series).run(next(series.jobs()))
    assert (result.verdict, result.error) == ("passed", "")
    assert b"hunter2" not in zlib.decompress(packed_series.project.data)


def test_a_worker_is_sent_no_table_that_nothing_names(starter):
    series = Series(open_project(write_files(starter, SECRET | {"scenarios/idle.json": IDLE})))
    assert b"hunter2" not in zlib.decompress(PackedSeries.of(series).project.data)


def test_a_file_that_is_not_packed_fails_a_test_alike_in_one_process_and_in_two(skulk, starter, tmp_path):
    include(with_python(starter))
    for jobs in (1, 2):
        status, out, _ = skulk(
            "test", starter, "--trust", "--seeds", 2, "--jobs", jobs, "--csv", tmp_path / f"{jobs}.csv"
        )
        assert status and "extra/b.bin is missing" in out and '"include"' in out
    assert (tmp_path / "1.csv").read_text() == (tmp_path / "2.csv").read_text()


def test_a_game_that_does_not_run_from_its_packed_copy_replaces_nothing(
    skulk, starter, tmp_path, monkeypatch
):
    """The module is in this process and on its path, and the file is in the working directory."""
    code = "import skulk_test_helper\n"
    write_files(
        starter,
        {"nodes/a.py": code, "skulk_test_helper.py": "", "nodes/b.py": "open('ab'[0] * 2).close()", "aa": ""},
    )
    monkeypatch.syspath_prepend(starter)
    monkeypatch.setenv("PYTHONPATH", str(starter))
    monkeypatch.chdir(starter)
    game = shutil.copy(SAMPLE, tmp_path / "game.skulk")
    status, _, error = skulk("export", starter, "-o", game, "--trust")
    del sys.modules["skulk_test_helper"]
    assert status == 1 and "skulk_test_helper" in error and "nodes/b.py" in error
    assert game.read_bytes() == SAMPLE.read_bytes()


def test_the_sample_game_with_packages_and_data_still_runs(skulk):
    assert skulk("run", SAMPLE, "--trust", "--seconds", 0.1)[0] == 0


def test_all_the_data_in_an_exported_game_goes_into_its_recordings(tmp_path):
    files = {"project.json": b"{}", "lore/unnamed.csv": b""}
    (game := tmp_path / "old.skulk").write_bytes(archive_of(files, "old"))
    assert list(contents_of_run(open_project(game)).files) == ["lore/unnamed.csv"]


@pytest.mark.parametrize(
    ("code", "packed"),
    [
        ("open(ROOT / 'lore/a.csv')", {"lore/a.csv"}),
        ("open(os.path.join(HERE, '..', 'Lore', 'A.csv'))", {"lore/a.csv"}),
        (r"open(HERE + '\\..\\lore\\a.csv')", {"lore/a.csv"}),
        ("open(f'{ROOT}/lore/{name}.csv' for name in ['b'])", {"lore/b.csv"}),
        ("open(ROOT / 'lore' / f'act_{n}.txt')", {"lore/act_1.txt"}),
        ("LORE = ROOT / 'lore'\nopen(os.path.join(LORE, 'act_%d.txt' % n))", {"lore/act_1.txt"}),
        ("open(HERE + '/../lore/act_' + str(n) + '.txt')", {"lore/act_1.txt"}),
        ("open('lore/{}/c.txt'.format(age))", {"lore/old/c.txt"}),
        ("open(ROOT.joinpath('lore', age, 'c.txt'))", {"lore/old/c.txt"}),
        ("open(ROOT / folder / f'{name}.csv'), f'act_{n}', f'{x}_{y}.txt'", set()),
        ("Path(__file__).with_name('words.txt')", {"nodes/words.txt"}),
        ("LORE = ROOT / 'lore'\nLORE.glob('*.csv')", {"lore/a.csv", "lore/b.csv"}),
        ("(ROOT / 'lore').rglob('c.*')", {"lore/old/c.txt"}),
        ("open('index.json')", {"index.json", "lore/old/c.txt"}),
        ("import_module('.kit.x', __package__)", {"nodes/kit/x.py"}),
        ("import_module(f'.kit.{name}', __package__)", {"nodes/kit/x.py", "nodes/kit/y.py"}),
        ("from .kit import y as z", {"nodes/kit/y.py"}),
        ("sys.path.append(str(ROOT / 'tools'))\nimport secrets", {"tools/secrets.py"}),
        ("import secrets, kit\nmode = 'tools'", set()),
        ("ROOT.glob('*.json'), ROOT.rglob('*.csv'), 'lore', 'token'  # lore/a.csv", set()),
        ("open('a.csv'), open('../../outside.txt'), open('.env')", set()),
    ],
)
def test_python_brings_the_files_that_it_names_and_no_others(starter, code, packed):
    files = (
        "lore/a.csv",
        "lore/b.csv",
        "lore/old/c.txt",
        "nodes/words.txt",
        "nodes/kit/x.py",
        "nodes/kit/y.py",
    )
    files += ("lore/act_1.txt", "lore/2.txt", "tools/secrets.py", "token", ".env", "../outside.txt")
    write_files(
        starter, dict.fromkeys(files, "") | {"nodes/mine.py": code, "index.json": '["lore/old/c.txt"]'}
    )
    assert data_of(starter) == packed


def test_a_field_a_heading_or_a_comment_brings_no_table_or_data_of_its_name(starter):
    unnamed = ("tables/team.csv", "tables/notes.csv", "tables/wages.csv", "lore/keys.json", "lore/wages.json")
    named = ("tables/loot.csv", "tables/prices.csv", "tables/ranks.csv", "lore/calm.json")
    code = """# Never ship wages.
class Mood(Enum):
    calm = 1
open(ROOT / "lore" / f"{mood.name}.json"), open(ROOT / "tables/prices.csv"), table("loot"), me.team
"""
    write_files(starter, {file: "{}" if file.endswith("json") else "name" for file in (*unnamed, *named)})
    write_files(starter, {"nodes/mine.py": code, "tables/weapons.csv": "name,notes\nranks,"})
    contents = contents_of_game(open_project(starter), ["yard"])
    assert {*contents.documents, *contents.files} & {*unnamed, *named} == set(named)


def test_an_asset_brings_a_file_that_it_names_but_not_one_that_it_describes(starter):
    errand = tree(node("Wait"), {"lines": {"type": "string", "default": "lore/a.txt"}})
    write_files(
        starter,
        {"lore/a.txt": "", "lore/b.txt": "", "trees/errand.json": errand | {"description": "lore/b.txt"}},
    )
    assert data_of(starter) == {"lore/a.txt"}


@pytest.mark.parametrize(
    ("entry", "packed"),
    [
        ("art/", {"art/a.png", "art/b[1].txt", "art/old/c.png"}),
        ("art/*.png", {"art/a.png"}),
        ("./**/*.PNG", {"art/a.png", "art/old/c.png"}),
        ("art\\b[1].txt", {"art/b[1].txt"}),
    ],
)
def test_include_takes_files_folders_and_patterns(skulk, starter, entry, packed):
    write_files(starter, dict.fromkeys(("art/a.png", "art/b[1].txt", "art/old/c.png", "art/.d.png"), ""))
    include(starter, entry)
    assert data_of(starter) == packed and skulk("check", starter)[0] == 0


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        *((path, "outside the project") for path in ("../x", "/x", "C:\\x", "a/../../x")),
        (".git/config", "hidden"),
        ("", "names no file"),
        ("lore/*.csv", "fits no file"),
        (7, "expected text"),
    ],
)
def test_a_bad_entry_in_include_is_an_error_at_its_place(skulk, starter, entry, words):
    include(starter, "trees", entry)
    status, out, _ = skulk("check", starter)
    assert status == 1 and re.search(r"project.json:\d+:\d+: error: include\[1]: ", out) and words in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_no_link_takes_a_file_from_outside_the_project_or_a_hidden_one(skulk, starter, tmp_path):
    write_files(tmp_path, {"away/key.txt": "hunter2", "away/shared.py": "'hunter2'"})
    write_files(starter, {"art/a.txt": "", ".env": "hunter2"})
    link(starter / "art/key.txt", tmp_path / "away/key.txt")
    link(starter / "art/away", tmp_path / "away")
    link(starter / "art/up", starter / "art")
    include(starter, "art")
    status, out, _ = skulk("export", starter, "-o", tmp_path / "game.skulk")
    assert status == 0 and data_of(starter) == {"art/a.txt"} and "art/key.txt: it is a link" in out
    link(starter / "art/env.txt", starter / ".env")
    link(starter / "nodes/shared.py", tmp_path / "away/shared.py")
    status, _, error = skulk("export", starter, "-o", tmp_path / "game.skulk")
    assert status == 1 and "nodes/shared.py: the project needs it" in error and "art/env.txt" in error
    status, _, error = skulk("run", starter, "--trust", "--seconds", 0.1, "--record", tmp_path / "run")
    assert status == 0 and "warning: art/env.txt" in error
    assert set(read_recording(tmp_path / "run").project.code.sources) == {"art/a.txt"}


def test_bytecode_left_in_a_project_is_not_run_in_place_of_its_source(starter, tmp_path):
    write_files(starter, {"nodes/mine.py": "raise ValueError('bytecode')"})
    py_compile.compile(
        starter / "nodes/mine.py", invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH
    )
    write_files(starter, {"nodes/mine.py": "raise ValueError('source')"})
    assert "ValueError: source" in str(open_project(starter, trust=True).code.problems[0])
