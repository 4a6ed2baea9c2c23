"""Finds what was renamed between two versions of a project, and makes such a rename."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from behaviours.assets.csv_text import NAME
from behaviours.assets.files import Document
from behaviours.assets.kinds import TABLE, folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import quoted
from levels.document import NAMED_BY
from runtime.names.asset_renaming import follow_name, follow_row
from runtime.names.key_renaming import rename_key
from runtime.names.naming import as_object
from runtime.project.asset_kinds import LEVEL
from runtime.project.media import Changes, MediaFile, are_alike
from runtime.project.project import Project
from runtime.scenarios.edits import renamed_in_edits_too
from runtime.versioning.changes import Change
from runtime.versioning.parts import same, without
from runtime.versioning.tables import ROWS
from studio.documents import media_edits
from studio.documents.level_ids import id_renamed, ids_of, patrol_renamed
from studio.review.entries import Rename

_LEAST_LIKENESS = 0.6
_MOST_PAIRS = 10_000  # Past this many, files are renamed only if nothing else in them has changed.
_WORD = re.compile(r"[\w.]+")


def renamed_files(before: Project, after: Project) -> list[Rename]:
    """A file that went, and one of its kind that came with its name or with most of its content."""
    gone = sorted(before.documents.keys() - after.documents.keys() - after.library.broken.keys())
    new = sorted(after.documents.keys() - before.documents.keys() - before.library.broken.keys())
    by_name = {(folder_of(file), asset_name(file)): file for file in new}
    pairs = {
        file: by_name.pop(key) for file in gone if (key := (folder_of(file), asset_name(file))) in by_name
    }
    for folder in sorted({folder for folder, _ in by_name}):
        olds, news = (
            {
                file: project.documents[file]
                for file in files
                if folder_of(file) == folder and file not in pairs and not project.library.table_in(file)
            }
            for project, files in ((before, gone), (after, list(by_name.values())))
        )
        pairs |= _alike(olds, news) if olds and news else {}
    return [Rename("asset", old, target) for old, target in pairs.items()]


def renamed_media(before: Mapping[str, MediaFile], after: Mapping[str, MediaFile]) -> Iterator[Rename]:
    by_size = defaultdict(list)
    for path in sorted(after.keys() - before.keys()):
        by_size[after[path].size].append(path)
    for path in sorted(before.keys() - after.keys()):
        rivals = by_size[before[path].size]
        if twin := next((one for one in rivals if are_alike(before[path], after[one])), None):
            rivals.remove(twin)
            yield Rename("media", path, twin)


def renamed_names(project: Project, changes: Mapping[str, Sequence[Change]]) -> list[Rename]:
    """Keys, rows and a level's ids, from the changes to each file.

    One that went and one that came are a rename if a use of the first became a use of the second, or if
    they are alike in all else and no use of the first went with it.
    """
    found: list[Rename] = []
    uses: _Uses | None = None
    for file, own in changes.items():
        groups = ["keys"] if project.library.kind_of(file).declares_keys else []
        groups += [*NAMED_BY, "patrols"] if LEVEL.holds(file) else []
        found += filter(None, (_edited_name(project, file, change, groups) for change in own))
        for group in groups:
            whole = [one for one in own if len(one.address) == 2 and one.address[0] == group]
            gone = {
                one.address[1]: one.before
                for one in whole
                if one.kind == "removed" and _is_named(one, one.before)
            }
            new = {
                one.address[1]: one.after
                for one in whole
                if one.kind == "added" and _is_named(one, one.after)
            }
            if gone and new:
                uses = uses or _Uses(changes)
                what = "key" if group == "keys" else group
                found += (
                    Rename(what, old, name, file) for old, name in uses.pairs(gone, new, group == "keys")
                )
    return found


def made(project: Project, rename: Rename) -> Changes:
    """The edit that the studio would make for it. Raises `ValueError` if it cannot be made."""
    if rename.what == "media":
        return media_edits.renamed(project, rename.old, rename.new)
    if rename.what == "asset" and asset_name(rename.old) == asset_name(rename.new):
        return _moved(project, rename)
    return renamed_in_edits_too(project, lambda revision: _followed(revision, rename))


def _moved(project: Project, rename: Rename) -> dict[str, Document | None]:
    if rename.new in project.documents:
        raise ValueError(f"{rename.new} is taken.")
    return {rename.new: project.documents[rename.old], rename.old: None}


def _followed(project: Project, rename: Rename) -> Mapping[str, Document | None]:
    what, old, new, file = rename
    if what == "asset":
        changes = follow_name(project, folder_of(old), asset_name(old), asset_name(new))
        return changes | _moved(project.edited(changes), rename)
    if what == "key":
        return rename_key(project, file, old, new)
    if what == "patrols":
        return patrol_renamed(project, file, old, new)
    if what != "row":
        return id_renamed(project, file, (what, ids_of(project.documents[file], what).index(old)), new)
    for row, cells in enumerate(project.documents[file]["rows"]):
        for column in (at for at, cell in enumerate(cells) if cell.strip() == old):
            if changes := follow_row(project, file, row, column, new):
                return changes
    raise ValueError(f"The row {quoted(old)} cannot be called {quoted(new)}.")


def _is_named(change: Change, item: Any) -> bool:
    return change.address[0] in ("keys", "patrols") or as_object(item).get("id") == change.address[1]


def _edited_name(project: Project, file: str, change: Change, groups: list[str]) -> Rename | None:
    if len(change.address) != 3 or not (isinstance(change.before, str) and isinstance(change.after, str)):
        return None
    group, _, field = change.address
    if TABLE.holds(file) and (group, field) == (ROWS, NAME) and project.library.table_in(file):
        return Rename("row", change.before.strip(), change.after.strip(), file)
    is_id = group in groups and group in NAMED_BY and field == "id"
    return Rename(group, change.before, change.after, file) if is_id else None


class _Uses:
    """The names that a project's changes swap for others, and those that they take away."""

    def __init__(self, changes: Mapping[str, Sequence[Change]]) -> None:
        self._swapped: Counter[tuple[str, str]] = Counter()
        self._dropped: set[str] = set()
        for change in (one for own in changes.values() for one in own if one.kind in ("changed", "removed")):
            if change.kind == "removed":
                self._dropped.update(_names_in(without(change.before, "id")))
                continue
            was, now = _names_in(change.before), _names_in(change.after)
            lost, gained = was - now, now - was
            self._dropped |= lost
            if len(lost) * len(gained) <= 100:
                self._swapped.update((old, new) for old in lost for new in gained)

    def pairs(
        self, gone: Mapping[str, Any], new: Mapping[str, Any], are_keys: bool
    ) -> Iterator[tuple[str, str]]:
        gone, new = dict(gone), dict(new)
        for (old, name), _ in self._swapped.most_common():
            is_pair = old in gone and name in new
            if is_pair and _kind(gone[old], are_keys) == _kind(new[name], are_keys):
                del gone[old], new[name]
                yield old, name
        for old in [old for old in gone if old not in self._dropped][:100]:
            if twin := next((name for name, one in new.items() if same(one, gone[old])), None):
                del new[twin]
                yield old, twin


def _kind(item: Any, is_key: bool) -> Any:
    return as_object(item).get("type" if is_key else "archetype")


def _names_in(value: Any) -> set[str]:
    if isinstance(value, str):
        words = _WORD.findall(value)
        return {value, *words, *(word.partition(".")[0] for word in words)}
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return set().union(*map(_names_in, inner))


def _alike(olds: Mapping[str, Document], news: Mapping[str, Document]) -> dict[str, str]:
    waiting = defaultdict(list)
    for file, document in news.items():
        waiting[json.dumps(document, sort_keys=True)].append(file)
    pairs = {
        file: twins.pop(0)
        for file, one in olds.items()
        if (twins := waiting[json.dumps(one, sort_keys=True)])
    }
    was = [file for file in olds if file not in pairs]
    now = [file for files in waiting.values() for file in files]
    if not 0 < len(was) * len(now) <= _MOST_PAIRS:
        return pairs
    values = {
        file: Counter(_values(without((olds.get(file) or news.get(file)), "format"), ""))
        for file in (*was, *now)
    }
    scores = (
        ((values[old] & values[new]).total() / max(values[old].total(), values[new].total(), 1), old, new)
        for old in was
        for new in now
    )
    for likeness, old, new in sorted(scores, key=lambda one: -one[0]):
        if likeness >= _LEAST_LIKENESS and old not in pairs and new not in pairs.values():
            pairs[old] = new
    return pairs


def _values(value: Any, field: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for name, one in value.items():
            yield from _values(one, name)
    elif isinstance(value, list):
        for one in value:
            yield from _values(one, field)
    else:
        yield field, value
