"""One line of a review."""

from typing import Literal, NamedTuple

from behaviours.assets.problems import Place
from runtime.versioning.changes import Change

# "unreadable" is a file that cannot be compared, and "outdated" a use of a name that was left behind.
Kind = Literal["added", "removed", "changed", "moved", "renamed", "unreadable", "outdated"]


class Rename(NamedTuple):
    """A new name, which stands for all the edits that follow it through the project."""

    what: str  # "asset", "media", "key", "row", or a level's group, such as "agents".
    old: str  # For an asset or media, its file.
    new: str
    file: str = ""  # Where a key, a row or an id is declared.

    @property
    def reversed(self) -> "Rename":
        return self._replace(old=self.new, new=self.old)


class Entry(NamedTuple):
    """One change, as a reviewer reads it. With no `change` or `rename`, it is about the whole file."""

    file: str
    kind: Kind
    subject: str  # Such as "Chase" or "agent guard_1".
    text: str  # Such as "abort mode self → both".
    place: Place = ()  # In the later document: its own, or else that of what held it.
    change: Change | None = None
    rename: Rename | None = None
    part: str = ""  # In a tree, the id of the part at that place.

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text

    @property
    def key(self) -> tuple[object, ...]:
        """The same for as long as edits leave this change alone."""
        return self.file, str(self), self.change.address if self.change else None
