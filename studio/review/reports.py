"""A review as text, Markdown or JSON."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from behaviours.assets.wording import counted
from runtime.platform.terminal import one_line
from runtime.versioning.parts import ABSENT
from studio.review.entries import Entry
from studio.review.level_words import box_of
from studio.review.reviewing import Review

FORMAT = 1
SIGNS = {
    "added": "+",
    "removed": "-",
    "changed": "~",
    "moved": ">",
    "renamed": "=",
    "unreadable": "!",
    "outdated": "!",
}
MOST_LETTERS = 60_000  # GitHub refuses a comment of more than 65,536.
_MOST_IN_A_FILE = 50  # In Markdown.


def code(text: str, in_table: bool = False) -> str:
    """A code span, which is the one place where a forge makes no link, mention, emoji or markup of text."""
    text = one_line(text) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    pad = " " if "`" in text or text != text.strip() else ""
    # In a table, even a code span ends at a bar, and a backslash before it would cancel the escape.
    text = re.sub(r"(?<=\\)\|", "\u200b|", text).replace("|", "\\|") if in_table else text
    return f"{fence}{pad}{text}{pad}{fence}"


def total(review: Review) -> str:
    count = len(review.entries)
    return f"{counted(count, 'change')} in {counted(len(review.files), 'file')}" if count else "No changes"


def text_lines(review: Review, names: tuple[str, str]) -> Iterator[str]:
    for file, entries in review.files.items():
        yield file
        yield from (f"  {SIGNS[entry.kind]} {entry}" for entry in entries)
        yield ""
    yield f"{total(review)} from {names[0]} to {names[1]}"


def markdown(review: Review, names: tuple[str, str]) -> str:
    blocks = [f"### {total(review)}\n\nFrom {code(names[0])} to {code(names[1])}."]
    for file, entries in review.files.items():
        lines = [f"- {code(str(entry))}" for entry in entries[:_MOST_IN_A_FILE]]
        if (more := len(entries) - _MOST_IN_A_FILE) > 0:
            lines.append(f"- and {more:,} more")
        blocks.append("\n".join([f"**{code(file)}**", "", *lines]))
    return fitted(blocks, "file")


def fitted(blocks: Iterable[str], noun: str) -> str:
    """As many as a comment has room for."""
    kept: list[str] = []
    room, every = MOST_LETTERS, list(blocks)
    for block in every:
        if (room := room - len(block) - 2) < 0:
            kept.append(
                f"There is no room for {counted(len(every) - len(kept), f'more {noun}')}; `--json` has all."
            )
            break
        kept.append(block)
    return "\n\n".join(kept)


def data(review: Review, names: tuple[str, str]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "before": names[0],
        "after": names[1],
        "changes": list(map(_entry_data, review.entries)),
    }


def _entry_data(entry: Entry) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "file": entry.file,
        "kind": entry.kind,
        "text": str(entry),
        "place": entry.place,
    }
    if entry.rename:
        return fields | {"before": entry.rename.old, "after": entry.rename.new}
    if (change := entry.change) is None:
        return fields
    if change.cells:
        return fields | {"tiles": len(change.cells), "area": box_of(change)}
    values = {} if change.kind == "moved" else {"before": change.before, "after": change.after}
    return (
        fields
        | ({"node": entry.part} if entry.part else {})
        | {name: one for name, one in values.items() if one is not ABSENT}
    )
