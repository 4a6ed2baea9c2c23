"""The weapons table, as spreadsheets save it and people type it."""

import csv
import io
import shutil

import pytest

from behaviours.assets.files import parse_document, read_document, write_document
from levels.examples import FOLDER
from runtime import EditAssets, World, open_project
from runtime.lint.checking import check_project

FILE = "tables/weapons.csv"
CLEAN = (FOLDER / "arena" / FILE).read_text()
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def written(rows, **style):
    text = io.StringIO()
    csv.writer(text, **style).writerows(rows)
    return text.getvalue()


def with_commas(rows):
    return [[cell.replace(".", ",") if cell[:1].isdigit() else cell for cell in row] for row in rows]


def with_cell(column, text, row=2):
    rows = [list(one) for one in ROWS]
    rows[row][ROWS[0].index(column)] = text
    return written(rows)


@pytest.fixture
def opened(tmp_path):
    def with_table(text):
        shutil.copytree(FOLDER / "arena", tmp_path, dirs_exist_ok=True)
        (tmp_path / FILE).write_bytes(text if isinstance(text, bytes) else text.encode())
        return open_project(tmp_path)

    return with_table


def weapons(project):
    return World(project).agents["bot 1"].spec.assets["abilities"]


STYLES = {
    "marked, with CRLF": "\ufeff" + written(ROWS),
    "old Mac lines": written(ROWS, lineterminator="\r"),
    "semicolons and decimal commas": written(with_commas(ROWS), delimiter=";"),
    "quoted decimal commas": written(with_commas(ROWS)),
    "tabs": written(ROWS, delimiter="\t"),
    "Excel's Unicode text": written(with_commas(ROWS), delimiter="\t").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + written(ROWS)).encode("utf-16-be"),
    "UTF-16, unmarked": written(ROWS).encode("utf-16-le"),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL, delimiter=";"),
    "headings": written([[f" {name.replace('_', ' ').title()} " for name in ROWS[0]], *ROWS[1:]]),
    "another order": written([row[::-1] for row in ROWS]),
    "empty rows and columns": written(
        [["", *row, ""] if row else [] for row in (ROWS[0], [], [""] * 22, *ROWS[1:], [])]
    ),
    "a title": "sep=;\nWeapons, second draft, by rank\n\n" + written(with_commas(ROWS), delimiter=";"),
    "a line beneath": CLEAN + "-----,--\n",
    "other words for truth": CLEAN.replace("TRUE", "yes").replace("FALSE", "false"),
    "notes, spaces and 2.0": written(
        [[*ROWS[0], "Notes"], *([f" {row[0]}", row[1], f"{row[2]}.0", *row[3:], "?"] for row in ROWS[1:])]
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_it_gives_the_same_game_however_it_was_saved(opened, style):
    project = opened(STYLES[style])
    assert check_project(project) == [] and weapons(project) == weapons(open_project("arena"))


@pytest.mark.parametrize(
    "text, message",
    [
        (with_cell("range", "far"), 'row 3, column D: range: expected a number, got "far"'),
        (with_cell("range", "1,200"), 'row 3, column D: range: "1,200" could be 1200 or 1.2'),
        (with_cell("range", "-3"), "row 3, column D: range: expected a number >= 0"),
        (with_cell("range", "nan"), "expected a number"),
        (with_cell("rank", "2.5"), "row 3, column C: rank: expected a whole number"),
        (with_cell("automatic", "WAHR"), 'row 3, column I: automatic: expected TRUE or FALSE, got "WAHR"'),
        (with_cell("name", ""), "row 3, column A: the row has no name"),
        (with_cell("name", "Bit_Gun"), 'row 3, column A: duplicate name "Bit_Gun"; row 2 has it too'),
        (with_cell("range", "rnage", 0), 'row 1, column D: unknown heading "rnage"; did you mean "range"?'),
        (with_cell("range", "Speed", 0), 'row 1, column E: duplicate heading "speed"'),
        (with_cell("name", "gun", 0), 'no row has the heading "name"'),
        (CLEAN.replace("0.11", "0,11"), "row 3, column W: "),
        (CLEAN.replace("Burst rifle", '"Burst rifle'), "row 4: not valid CSV: a quote is not closed"),
        (CLEAN.replace("Bit gun", "Bit gün").encode("cp1252"), "line 2: the text is not UTF-8"),
        ("name\trange\npistol\t2,5\nrifle\t1.200".encode("utf-16"), '"1.200" could be 1200 or 1.2'),
        ("name\trange\npistol\t2.5\nrifle\t1,200".encode("utf-16"), '"1,200" could be 1200 or 1.2'),
        ("name\npistol".encode("utf-16")[:-1], "line 2: the text is not UTF-16"),
        ("name\n<<<<<<< HEAD\npistol\n=======\nrifle\n>>>>>>> main\n", "line 2: merge-conflict marker"),
        ("", 'no row has the heading "name"'),
        ("," * 2_000_000, "past the limit of 1,000,000 cells"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_names_the_file_row_column_and_cause(opened, text, message):
    assert any(problem.file == FILE and message in str(problem) for problem in check_project(opened(text)))


def test_a_row_of_totals_is_no_weapon(opened):
    project = opened(CLEAN + "Total,,13,98\n")
    assert weapons(project) == weapons(open_project("arena"))
    assert ["a row of totals" in problem.message for problem in check_project(project)] == [True]


@pytest.mark.parametrize("delimiter", ";\t")
def test_cells_full_of_commas_do_not_hide_the_delimiter(delimiter):
    rows = read_document(FOLDER / "dungeon/tables/affixes.csv", "affixes.csv")["rows"]
    assert parse_document(written(rows, delimiter=delimiter).encode(), "affixes.csv")["rows"] == rows


def test_saving_keeps_its_style_and_never_writes_a_formula(opened, tmp_path):
    text = "\ufeffname;title;range\npistol;'=cmd|calc;-2,5\nquote;''+a;\n"
    document = opened(text).documents[FILE]
    assert [row[1] for row in document["rows"]] == ["title", "=cmd|calc", "'+a"]
    write_document(tmp_path / "copy.csv", document)
    assert (tmp_path / "copy.csv").read_text("utf-8") == text and read_document(
        tmp_path / "copy.csv", FILE
    ) == document


def test_a_table_in_utf16_is_saved_as_utf16(tmp_path):
    data = "name\ttitle\npistol\t拳銃\n".encode("utf-16")
    document = parse_document(data, FILE)
    write_document(tmp_path / "copy.csv", document)
    assert document["rows"][1] == ["pistol", "拳銃"] and (tmp_path / "copy.csv").read_bytes() == data


def test_a_row_added_in_play_arms_everyone_at_once():
    world = World(open_project("arena"))
    table = world.project.documents[FILE]
    world.send(EditAssets({FILE: table | {"rows": [*table["rows"], ["rail_gun", "", "9", "40", "", "1"]]}}))
    world.step()
    assert {agent.keys and agent.value_of("self.weapon") for agent in world.agents.values()} == {"rail_gun"}
