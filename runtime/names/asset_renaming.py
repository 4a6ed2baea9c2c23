"""Follows the new name of an asset, or of a table's row, into everything that names it."""

import copy
from collections.abc import Iterable
from typing import Any

from behaviours.assets.csv_text import NAME
from behaviours.assets.files import Document
from behaviours.assets.kinds import is_in_subfolder
from behaviours.assets.library import composed
from behaviours.assets.problems import Report
from behaviours.assets.tables import field_name, header_row
from runtime.names.finding import texts_naming
from runtime.names.naming import Text, namings
from runtime.project import settings
from runtime.project.project import Project


def follow_name(project: Project, kind: str, old: str, new: str) -> dict[str, Document]:
    """The files that change. `project` is as it was before the rename."""
    texts = texts_naming(project, kind, old)
    for other in (other for one in namings() for other in one.namesakes(project, kind, old)):
        texts += texts_naming(project, other, old)
    changes = with_texts_replaced(project, texts, new)
    fields = project.documents.get(settings.FILE, {})
    if kind == "levels" and fields.get("start_level") is None:
        # The start level is the first by name, and must stay the same level.
        library, first = project.library, project.library.first_level()
        is_inner = {name: is_in_subfolder(library.file(kind, name)) for name in library.names(kind)}
        names = {name: new if name == old else name for name in is_inner}
        if min(names, key=lambda name: (is_inner[name], names[name])) != first:
            changes[settings.FILE] = changes.get(settings.FILE, fields) | {"start_level": names[first]}
    return changes


def follow_row(project: Project, file: str, row: int, column: int, typed: str) -> dict[str, Document]:
    """The files that change, the table among them, if typing that in a cell renames a row; else none.

    The first rank of a row takes the other ranks with it.
    """
    table, document, new = project.library.table_in(file), project.documents[file], composed(typed.strip())
    top = header_row(document)
    if top is None or table is None:
        return {}
    if [*map(field_name, document["rows"][top])].index(NAME) != column:
        return {}
    entries = project.library.entries(table.name, Report())
    old = next((name for name, entry in entries.items() if entry.row == row and entry.rank <= 1), "")
    kind = table.asset_kind or table.name
    taken = project.library.names(kind) if table.asset_kind else entries
    if (
        not old
        or not new
        or new in taken
        or any(one.why_fixed(project, table.name, old) for one in namings())
    ):
        return {}
    ranks = {name: entry for name, entry in entries.items() if old in (name, entry.name)}
    cells = [Text(file, ("rows", entry.row, column), old) for entry in ranks.values()]
    names = [composed(one[column].strip()) for one in document["rows"][top + 1 :] if column < len(one)]
    if names.count(old) > len(cells):  # One is a copy of the other, so the name stays.
        return {}
    changes: dict[str, Document] = {}
    for name in ranks:
        changes |= follow_name(project.edited(changes), kind, name, new + name.removeprefix(old))
    return changes | with_texts_replaced(project.edited(changes), cells, new)


def with_texts_replaced(project: Project, texts: Iterable[Text], new: str) -> dict[str, Document]:
    changes: dict[str, Document] = {}
    copies: dict[int, object] = {}
    # From the end of each expression, so that the spans before it stay where they are; and fields last,
    # since the places of their values go through them.
    for text in sorted(set(texts), key=lambda text: (not text.is_field, text.span or (0, 0)), reverse=True):
        holder: Any = changes
        changes.setdefault(text.file, project.documents[text.file])
        for step in (text.file, *text.place[:-1]):  # The rest stays shared, as after any other edit.
            if id(holder[step]) not in copies:
                holder[step] = own = copy.copy(holder[step])
                copies[id(own)] = own
            holder = holder[step]
        last = text.place[-1]
        if text.is_field:
            whole = f"{str(last)[: text.span[0]]}{new}" if text.span else new
            fields = {whole if name == last else name: value for name, value in holder.items()}
            holder.clear()
            holder.update(fields)
        elif text.span:
            quote = '"' if "'" in new else "'"
            spelled = f"{quote}{new}{quote}" if holder[last][text.span[0]] in "'\"" else new
            holder[last] = f"{holder[last][: text.span[0]]}{spelled}{holder[last][text.span[1] :]}"
        else:
            holder[last] = new
    return changes
