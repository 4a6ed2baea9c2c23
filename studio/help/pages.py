"""The manual's pages: where they are, their order, their sections, and a search of them.

An address is a page's path from `docs`, and perhaps a heading, as in a link: `studio.md#save`.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from behaviours.trees.reference import reference_page
from runtime.project.own_code import built_in_functions
from runtime.project.project import Project

_HERE = Path(__file__).resolve().parent
# A wheel has its own copy, which setup.py makes.
ROOT = _HERE / "manual" if (_HERE / "manual").is_dir() else _HERE.parents[1]
FOLDER = ROOT / "docs"
NODES, TUTORIAL, FIRST = "nodes.md", "tutorial.md", "studio.md"
_LINK = re.compile(r"!?\[([^\]]*)\]\(([^)]*)\)")
_FENCE_OR_HEADING = re.compile(r"^```.*?^```|^(#+) +([^\n]+)", re.MULTILINE | re.DOTALL)
_MOST_FOUND, _EXCERPT = 60, 110


class Section(NamedTuple):
    """A heading of a page, and the text down to the next."""

    page: str
    anchor: str
    depth: int
    heading: str
    text: str

    @property
    def address(self) -> str:
        return f"{self.page}#{self.anchor}"

    def excerpt(self, words: list[str]) -> str:
        """A line of its text, from just before the first of the words."""
        found = min((at for word in words if (at := self.text.lower().find(word)) >= 0), default=0)
        start = self.text.rfind(" ", 0, max(0, found - 20)) + 1
        return ("…" if start else "") + self.text[start : start + _EXCERPT]


class Anchors:
    """The maker of one page's anchors, which are those that GitHub gives to headings."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def of(self, heading: str) -> str:
        anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        self._uses[anchor] += 1
        return anchor if self._uses[anchor] == 1 else f"{anchor}-{self._uses[anchor] - 1}"


class Manual:
    """The text of the manual. Its node reference is that of one project, with the project's own nodes."""

    def __init__(self, project: Project) -> None:
        self.texts = {NODES: reference_page(project.catalog, built_in_functions())}
        self.groups = _listed_pages()
        listed = [page for pages in self.groups.values() for page in pages]
        if others := sorted({path.name for path in FOLDER.glob("*.md")} - {*listed}):
            self.groups["More"] = others
        self.sections = {page: list(_sections(page, self.text(page))) for page in (*listed, *others)}

    def text(self, page: str) -> str:
        """In Markdown. A file that a page links to, such as a script, is shown as code."""
        if page not in self.texts:
            if path := file_of(page):
                text = path.read_text("utf-8", "replace")
                self.texts[page] = text if path.suffix == ".md" else f"# {path.name}\n\n````\n{text}\n````"
            else:
                self.texts[page] = f"# No such page\n\nThe manual has no `{page}`."
        return self.texts[page]

    def title(self, page: str) -> str:
        return self.sections[page][0].heading

    def search(self, words: list[str]) -> list[Section]:
        """The sections with every word, given in lower case. Those with them in the heading are first."""
        ranked = []
        for section in (section for sections in self.sections.values() for section in sections):
            heading, text = section.heading.lower(), section.text.lower()
            if all(word in heading or word in text for word in words):
                is_named = "".join(words) == heading.replace(" ", "")
                rank = is_named, sum(word in heading for word in words), text.count(" ".join(words))
                ranked.append((rank, section))
        ranked.sort(key=lambda pair: pair[0], reverse=True)
        return [section for _, section in ranked[:_MOST_FOUND]]


def file_of(page: str) -> Path | None:
    """A project's docstring can link to anything, but only the manual's own files are read."""
    path = (FOLDER / page).resolve()
    is_own = path.is_relative_to(FOLDER) or (path.parent == ROOT and path.suffix == ".md")
    return path if is_own and path.is_file() else None


def followed(page: str, link: str) -> str:
    """The address to which a link on a page leads."""
    if link.startswith("#"):
        return page + link
    return posixpath.relpath(posixpath.join("/top/docs", posixpath.dirname(page), link), "/top/docs")


def _listed_pages() -> dict[str, list[str]]:
    """From the README's table of the manual, so that there is one list to keep."""
    table = (ROOT / "README.md").read_text("utf-8").partition("\n## Manual\n")[2].partition("\n## ")[0]
    rows = (line.split("|") for line in table.splitlines() if line.startswith("|") and _LINK.search(line))
    return {
        row[1].strip(): [
            followed("../README.md", link).partition("#")[0] for _, link in _LINK.findall(row[2])
        ]
        for row in rows
    }


def _sections(page: str, text: str) -> Iterator[Section]:
    anchors, headings = Anchors(), [found for found in _FENCE_OR_HEADING.finditer(text) if found[1]]
    for found, end in zip(headings, [*(one.start() for one in headings[1:]), len(text)], strict=False):
        heading = _plain(found[2])
        yield Section(page, anchors.of(heading), len(found[1]), heading, _plain(text[found.end() : end]))


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"[`*]|-{3,}|\|", "", _LINK.sub(r"\1", markdown)).split())
