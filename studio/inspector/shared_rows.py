"""The rows that several forms have in common, for editing them together."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from studio.inspector.new_key import without_new_key
from studio.inspector.rows import MIXED, Form, Row


def twin_of(row: Row, form: Form) -> Row | None:
    """The row of another form that edits the same field in the same way."""
    same = (one for one in form.rows if one.label == row.label and one.editor == row.editor)
    return max(same, key=lambda one: one.place[2:] == row.place[2:], default=None)


def shared_rows(forms: list[Form], commit: Callable[[Row, Any], None]) -> Iterator[Row]:
    """Those that all of them have, in their sections. A value that differs is blank."""
    heading = ""
    for row in forms[0].rows:
        heading = row.label if row.editor.kind == "heading" else heading
        twins = [one for form in forms if (one := twin_of(row, form))]
        if len(twins) == len(forms) and row.commit:
            is_alike = all(one.value == row.value for one in twins)
            editor = without_new_key(row.editor)
            if not is_alike:
                prompt = f"{MIXED}. Replace with…" if editor.kind == "names" else MIXED
                editor = replace(editor, prompt=prompt, is_mixed=True)
            value, section = row.value if is_alike else None, row.section or heading
            yield replace(
                row, editor=editor, value=value, commit=partial(commit, row), button=None, section=section
            )
