"""Notices when the files of a runner's trees change."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic

from behaviours.assets.clashes import settled
from behaviours.assets.files import Document, read_document
from behaviours.assets.problems import BadInput, Problem
from behaviours.embedding.loading import Tree
from behaviours.embedding.revisions import Revisions

POLL_SECONDS = 0.25
_RETRY_POLLS = 4  # An edit that was refused may be waiting for a file that no tree has yet.

Edit = dict[str, Document]
_Stamp = tuple[int, int, int] | None


class Reloader:
    """A poller of files, which costs one `stat` for each, four times a second.

    `edit` raises `BadInput` for one that it refuses. Each problem is told once, until it has gone.
    """

    def __init__(
        self, revisions: Revisions, edit: Callable[[Edit], None], tell: Callable[[Problem], None]
    ) -> None:
        self._revisions, self._edit, self._tell = revisions, edit, tell
        self._polled = -POLL_SECONDS
        self._polls = 0
        self._stamps: dict[str, _Stamp] = {}
        self._on_disk: dict[str, Document | None] = {}  # As last read. A live edit stands until that changes.
        self._gone: set[str] = set()
        self._waiting: Edit = {}
        self._told: set[Problem] = set()

    def poll(self) -> None:
        if (now := monotonic()) - self._polled < POLL_SECONDS:
            return
        self._polled, self._polls = now, self._polls + 1
        owners = {file: tree for tree in self._revisions.latest.values() for file in tree.paths}
        has_changed = [self._look_at(file, tree) for file, tree in owners.items()]
        if self._waiting and (any(has_changed) or self._polls % _RETRY_POLLS == 0):
            self._apply()

    def _look_at(self, file: str, tree: Tree) -> bool:
        path = tree.paths[file]
        stamp = _stamp_of(path)  # Before reading, so that a write which is still going on is seen again.
        if file not in self._stamps and file not in self._revisions.loaded:  # An edit has brought it in.
            self._stamps[file] = stamp
        # It may turn up in another folder some time after it has gone from this one.
        is_sought = file in self._gone and self._polls % _RETRY_POLLS == 0
        if file in self._stamps and stamp == self._stamps[file] and not is_sought:
            return False
        self._stamps[file] = stamp
        self._waiting.pop(file, None)
        before = self._on_disk.get(file, self._revisions.loaded.get(file, (path, None))[1])
        if stamp is not None:
            self._gone.discard(file)
        elif moved := tree.moved(file):
            (file, path), before = moved, None
            self._stamps[file] = _stamp_of(path)
        elif file in self._gone:
            return False
        else:
            self._gone.add(file)
        try:
            document = tree.as_named(settled(read_document(path, str(path)), str(path)))
        except BadInput as error:
            for problem in error.problems:
                self._tell(problem)
            return False
        if document != before:
            self._waiting[file] = document
        return True

    def _apply(self) -> None:
        """All together, since they may need each other; or else whichever builds by itself."""
        problems = self._try(dict(self._waiting))
        if len(self._waiting) > 1:
            problems = tuple(
                one for file in list(self._waiting) for one in self._try({file: self._waiting[file]})
            )
        told, self._told = self._told, set(problems)
        for problem in dict.fromkeys(problems):
            if problem not in told:
                self._tell(problem)

    def _try(self, documents: Mapping[str, Document]) -> tuple[Problem, ...]:
        current = self._revisions.documents
        try:
            if edit := {file: one for file, one in documents.items() if one != current.get(file)}:
                self._edit(edit)
        except BadInput as error:
            return error.problems
        for file in documents:
            self._on_disk[file] = self._waiting.pop(file)
        return ()


def _stamp_of(path: Path) -> _Stamp:
    with suppress(OSError):
        found = path.stat()
        return found.st_mtime_ns, found.st_size, found.st_ino
    return None
