"""Paths with wildcards, as in a project's `include` list. `*` stays within a name; `**` is any folders."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.library import composed
from behaviours.assets.walking import files_under, is_hidden, leads_out


def parts_of(path: str) -> tuple[str, ...]:
    """In one case, since a path that is typed on Windows or macOS finds its file in any."""
    return tuple(part for part in re.split(r"[/\\]", composed(path).casefold()) if part not in ("", "."))


class IncludePattern(NamedTuple):
    """A path with wildcards, which picks files to pack."""

    parts: tuple[str, ...]
    takes_folders: bool = True  # Whether a folder that fits brings all that is in it.

    def fits(self, file: str) -> bool:
        return len(self.parts) in self._places_after(parts_of(file))

    def leads_into(self, folder: str) -> bool:
        return bool(self._places_after(parts_of(folder)))

    def _places_after(self, names: Sequence[str]) -> set[int]:
        """How many of its parts may have been used up by these names."""
        end, places = len(self.parts), self._skipping({0})
        for name in names:
            after = {end} & places if self.takes_folders else set()
            for place in places - {end}:
                if (part := self.parts[place]) == "**":
                    after.add(place)
                elif part == name or fnmatchcase(name, part):
                    after.add(place + 1)
            places = self._skipping(after)
        return places

    def _skipping(self, places: set[int]) -> set[int]:
        for place, part in enumerate(self.parts):
            if part == "**" and place in places:
                places.add(place + 1)
        return places

    def files(self, folder: Path, others: Iterable[str] = ()) -> list[str]:
        """Those that fit, of the folder's own and of `others`. A link out of the folder is not one."""
        on_disk = files_under(folder, lambda inner: self.leads_into(inner) and not leads_out(folder, inner))
        return sorted(file for file in {*on_disk, *others} if self.fits(file) and not leads_out(folder, file))


def why_not_includable(entry: str) -> str:
    """What is wrong with an entry of `include`, whatever the project holds; or ""."""
    parts = parts_of(entry)
    if re.match(r"[/\\]|[A-Za-z]:", entry) or ".." in parts:
        return "is outside the project; give a path from the project's folder"
    if not parts:
        return "names no file; give a file, a folder or a pattern such as data/*.json"
    if any(map(is_hidden, parts)):
        return "is hidden, and hidden files are never packed"
    return ""
