"""Compares two versions of a project, and reverts one change."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from behaviours.assets.annotations import SHEETS
from behaviours.assets.files import Document
from behaviours.assets.kinds import TABLE, TREE
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput
from behaviours.custom.sources import is_python
from runtime.project.asset_kinds import is_like_a_level
from runtime.project.media import Changes, MediaFile, are_alike, kind_of
from runtime.project.project import Project
from runtime.versioning.changes import Change, Comparison
from runtime.versioning.parts import same
from studio.documents.changes import value_at
from studio.review import renames
from studio.review.entries import Entry, Kind, Rename
from studio.review.field_words import FieldWords
from studio.review.labels import singular, value_words
from studio.review.level_words import LevelWords
from studio.review.table_words import TableWords
from studio.review.tree_words import TreeWords

_MOST_FOLLOWED = 100  # Renames. Each takes a search of the whole project.


class _FileReview:
    """Two versions of one file, which are compared only once however often they are asked about."""

    def __init__(self, project: Project, file: str, before: Document, after: Document) -> None:
        self.before, self.after, self._words = before, after, FieldWords(project, file, before, after)
        self.comparison = None if same(before, after) else Comparison(file, before, after)
        self.changes = self.comparison.changes if self.comparison else []

    @cached_property
    def entries(self) -> list[Entry]:
        words, file = self._words, self._words.file
        if self.comparison and TREE.holds(file):
            words = TreeWords(words, self.comparison)
        elif TABLE.holds(file) or is_like_a_level(file):
            words = (TableWords if TABLE.holds(file) else LevelWords)(
                words.project, file, self.before, self.after
            )
        return list(words.entries(self.changes))


class Review(NamedTuple):
    """All the changes from one version of a project to another, by file."""

    before: Project  # With the renames made, so that its names are the later version's.
    after: Project
    files: dict[str, list[Entry]]
    comparisons: dict[str, Comparison]

    @property
    def entries(self) -> list[Entry]:
        return [entry for entries in self.files.values() for entry in entries]

    @property
    def renames(self) -> list[Rename]:
        return [entry.rename for entry in self.entries if entry.rename]

    def reverted(self, entry: Entry) -> Changes:
        """The edit to the later version that takes one change back. Raises `ValueError` if there is none."""
        if reason := why_not_revert(entry):
            raise ValueError(f"{reason[0].upper()}{reason[1:]}.")
        if entry.rename:
            return renames.made(self.after, entry.rename.reversed)
        if entry.change:
            return {entry.file: self.comparisons[entry.file].undone(entry.change)}
        old = self.before.content(entry.file)
        try:
            return {entry.file: MediaFile(old.read(entry.file)) if isinstance(old, MediaFile) else old}
        except BadInput as error:
            raise ValueError(f"{error}.") from None


def why_not_revert(entry: Entry) -> str:
    if is_python(entry.file):
        return "the studio does not edit Python"
    reasons = {"unreadable": "the file cannot be read", "outdated": "this has not changed; revert the rename"}
    return reasons.get(entry.kind, "")


class Reviewer:
    """The maker of reviews against one version. It keeps what it has worked out, so the next is quick.

    `ignored` picks, from files that only the later version has, those to leave out.
    """

    def __init__(
        self, before: Project, ignored: Callable[[Collection[str]], Collection[str]] = lambda _: ()
    ) -> None:
        self._given = self._before = before
        self._ignored = ignored
        self._files: dict[tuple[str, int, int], _FileReview] = {}
        self._renamed: dict[tuple[int, tuple[Rename, ...]], tuple[Project, Project | None]] = {}
        self._used: set[object] = set()

    def review(self, after: Project) -> Review:
        review = self.review_unless(after, lambda: False)
        assert review is not None
        return review

    def review_unless(self, after: Project, stopped: Callable[[], bool]) -> Review | None:
        steps = self._steps(after)
        try:
            while not stopped():
                next(steps)
        except StopIteration as ended:
            review: Review = ended.value
            return review
        return None

    def _steps(self, after: Project) -> Generator[None, None, Review]:
        """It pauses after each file, so that it can be given up."""
        if self._before.code is not after.code:  # Labels and renames need node types, and never run them.
            self._before, self._files, self._renamed = self._given.with_code(after.code), {}, {}
        self._used, before = set(), self._before
        new_files = {*after.documents, *after.media.files, *after.code.sources, *after.library.broken}
        new_files -= {
            *before.documents,
            *before.media.files,
            *self._given.code.sources,
            *before.library.broken,
        }
        ignored = set(self._ignored(new_files))
        found: dict[str, list[Entry]] = defaultdict(list)
        old_media, new_media = _media(before), _media(after, ignored)
        of_files = [*renames.renamed_files(before, after), *renames.renamed_media(old_media, new_media)]
        before = yield from self._follow(before, [one for one in of_files if one.new not in ignored], found)
        as_written = before
        files = yield from self._compare(before, after)
        of_names = renames.renamed_names(after, {file: one.changes for file, one in files.items()})
        if of_names:
            before = yield from self._follow(before, of_names, found)
            files = yield from self._compare(before, after)
        for file, one in files.items():
            written = self._before.documents.get(file) or as_written.documents[file]
            found[file] += one.entries if written is one.before else _with_outdated(one.entries, written)
            yield
        for entry in (*_whole_files(before, after), *_python(self._given, after)):
            if entry.file not in ignored:
                found[entry.file].append(entry)
        for entry in _media_entries(_media(before), new_media):
            found[entry.file].append(entry)
        self._files = {key: one for key, one in self._files.items() if key in self._used}
        self._renamed = {key: one for key, one in self._renamed.items() if key in self._used}
        comparisons = {file: one.comparison for file, one in files.items() if one.comparison}
        return Review(
            before, after, {file: found[file] for file in sorted(found) if found[file]}, comparisons
        )

    def _compare(self, before: Project, after: Project) -> Generator[None, None, dict[str, _FileReview]]:
        files = {}
        for file, new in after.documents.items():
            if (old := before.documents.get(file)) is None or old is new:
                continue
            self._used.add(key := (file, id(old), id(new)))
            if key not in self._files:
                self._files[key] = _FileReview(after, file, old, new)
                yield
            if self._files[key].changes:
                files[file] = self._files[key]
        return files

    def _follow(
        self, project: Project, wanted: list[Rename], found: dict[str, list[Entry]]
    ) -> Generator[None, None, Project]:
        """The project with those renames made, as far as they can be."""
        moves = [one for one in wanted if one.what == "asset" and asset_name(one.old) == asset_name(one.new)]
        others = sorted(set(wanted) - set(moves))[:_MOST_FOLLOWED]
        groups = [tuple(moves), *((one,) for one in others)]
        for group in filter(None, groups):
            self._used.add(key := (id(project), group))
            if key not in self._renamed:
                self._renamed[key] = project, None
                with suppress(ValueError, KeyError):  # Such as a key that has been renamed with its twin.
                    changes = {file: new for one in group for file, new in renames.made(project, one).items()}
                    self._renamed[key] = project, project.edited(changes) if changes else None
                yield
            if renamed := self._renamed[key][1]:
                project = renamed
                for entry in map(_rename_entry, group):
                    found[entry.file].append(entry)
        return project


def _rename_entry(rename: Rename) -> Entry:
    what, old, new, file = rename
    if file:
        text = f"renamed {singular(what)} {value_words(old)} → {value_words(new)}"
        return Entry(file, "renamed", "", text, rename=rename)
    is_move = old.rpartition("/")[2] == new.rpartition("/")[2]
    kind: Kind = "moved" if is_move else "renamed"
    return Entry(new, kind, "", f"{kind} from {old}", rename=rename)


def _with_outdated(entries: list[Entry], written: Document) -> Iterator[Entry]:
    """What differs only from the earlier version with the renames made is a use that they have missed."""

    def is_as_written(change: Change) -> bool:
        was = value_at(written, change.before_place, ...) if change.before_place else ...
        return change.kind in ("changed", "added") and was is not ... and same(was, change.after)

    outdated = [entry.change for entry in entries if entry.change and is_as_written(entry.change)]
    twins = {change.address[:-1]: change.after for change in outdated if change.kind == "added"}
    for entry in entries:
        if (change := entry.change) is None:
            yield entry
        elif change in outdated:
            name = change.address[-1] if change.kind == "added" else value_words(change.after)
            yield entry._replace(kind="outdated", text=f"still has the old name, in {name}")
        elif not (change.kind == "removed" and same(twins.get(change.address[:-1], ...), change.before)):
            yield entry


def _whole_files(before: Project, after: Project) -> Iterator[Entry]:
    old, new = before.library.broken, after.library.broken
    for file in sorted({*old, *new, *before.documents.keys() ^ after.documents.keys()}):
        noun = after.library.kind_of(file).noun if "/" in file else "settings"
        if file in new:
            cause = ": ".join(filter(None, (new[file][0].where, new[file][0].message)))
            yield Entry(file, "unreadable", "", f"cannot be read, so it is not compared: {cause}")
        elif file in after.library.unread:
            yield Entry(file, "unreadable", "", after.library.unread[file].message)
        elif file not in after.documents:
            yield Entry(file, "unreadable" if file in old else "removed", "", f"removed {noun}")
        elif file in old or file in before.library.unread:
            yield Entry(file, "unreadable", "", "could not be read before, and now can")
        else:
            yield Entry(file, "added", "", f"added {noun}")


def _python(before: Project, after: Project) -> Iterator[Entry]:
    """Git may change the ends of lines as it checks a file out."""
    old, new = (
        {file: data.replace(b"\r\n", b"\n") for file, data in one.code.sources.items()}
        for one in (before, after)
    )
    for file in sorted(old | new):
        if old.get(file) != new.get(file):
            kind: Kind = "added" if file not in old else "changed" if file in new else "removed"
            yield Entry(file, kind, "", f"{kind} Python")


def _media(project: Project, ignored: Collection[str] = ()) -> dict[str, MediaFile]:
    return {path: one for path, one in project.media.files.items() if path not in ignored}


def _media_entries(old: dict[str, MediaFile], new: dict[str, MediaFile]) -> Iterator[Entry]:
    for path in sorted(old | new):
        was, now = old.get(path), new.get(path)
        if was and now and (are_alike(was, now) or (kind_of(path) == SHEETS and _is_same_json(was, now))):
            continue
        kind: Kind = "added" if was is None else "changed" if now else "removed"
        is_data = kind_of(path) == SHEETS and not (now or old[path]).seems_a_sheet
        yield Entry(path, kind, "", f"{kind} {'data' if is_data else singular(kind_of(path))}")


def _is_same_json(one: MediaFile, other: MediaFile) -> bool:
    with suppress(BadInput, ValueError, RecursionError):
        return same(json.loads(one.read()), json.loads(other.read()))
    return False
