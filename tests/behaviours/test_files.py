import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behaviours import BadInput
from behaviours.assets.files import read_document, write_document
from behaviours.assets.json_text import json_text
from tests.support.worlds import STARTER

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=40),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["children", "tiles", "é\n"]), inner),
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(VALUES)
def test_any_document_reads_back_as_it_was_written(value):
    assert json.loads(json_text({"value": value})) == {"value": value}


def test_one_edit_changes_one_line():
    document = read_document(STARTER / "trees" / "sentry.json", "sentry")
    before = json_text(document).splitlines()
    document["root"]["children"][2]["children"][2]["params"]["seconds"] = 2
    assert sum(old != new for old, new in zip(before, json_text(document).splitlines(), strict=True)) == 1


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "tree.json"
    write_document(path, {"name": "old"})

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadInput, match=r"tree\.json: cannot be written: No space left on device"):
        write_document(path, {"name": "new"})
    assert read_document(path, "tree") == {"format": 1, "name": "old"}
    assert list(tmp_path.iterdir()) == [path]
