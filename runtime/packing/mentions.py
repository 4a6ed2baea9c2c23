"""Finds the assets and files that a document, a data file or a Python file names. It runs nothing."""

import ast
import posixpath
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from behaviours.assets.files import Document, is_table, parse_document
from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput
from behaviours.assets.tables import header_row
from behaviours.custom.sources import NODES, is_python
from runtime.packing.path_templates import template_of
from runtime.project.include_patterns import IncludePattern, parts_of

_PROSE = ("description", "comment", "credits", "$schema")
_LISTINGS = {"glob": "", "iglob": "", "rglob": "", "iterdir": "*", "listdir": "*", "scandir": "*"}
_IMPORTERS = ("import_module", "__import__")
_LONGEST_PATH = 260


@dataclass
class Mentions:
    """The names that have been met so far. Paths are as `parts_of` gives them."""

    words: set[str] = field(default_factory=set)  # Each may be an asset's name.
    # Those that may name the project's own data. A field's name or a comment does so only by chance.
    values: set[str] = field(default_factory=set)
    paths: set[tuple[str, ...]] = field(default_factory=set)
    pieces: set[str] = field(default_factory=set)  # What Python's strings could put a path together from.
    homes: set[str] = field(default_factory=set)  # The names of the folders that Python files are in.
    folders: set[str] = field(default_factory=set)  # The names of the folders in `paths`.
    patterns: set[IncludePattern] = field(default_factory=set)
    modules: set[str] = field(default_factory=set)  # Files that absolute imports ask for.
    changes_import_path: bool = False

    def add_asset(self, revisions: list[Document], file: str, media: Iterable[str] = ()) -> None:
        """`media` are the texts of its fields that name a picture or a sound, which is no data for Python."""
        shown = Counter(media)
        self.words |= self._words_in(Counter(_texts(revisions, with_fields=True)) - shown, file)
        # A table's headings are its fields.
        bodies = [
            one.get("rows", [])[(header_row(one) or 0) + 1 :] if is_table(file) else one for one in revisions
        ]
        self.values |= self._words_in(Counter(_texts(bodies, with_fields=False)) - shown, file)

    def add_file(self, file: str, data: bytes) -> None:
        if file.endswith(".py"):
            self._add_python(file, data)
        elif not is_python(file):
            self._add_data(file, data)

    def names(self, file: str) -> bool:
        """Its path is written out, or Python has the folders and something has the rest."""
        parts = parts_of(file)
        if is_python(file) and (*parts[:-1], f"{parts[-1].partition('.')[0]}.py") in self.paths:
            return True  # A compiled module is imported by the start of its name.
        for place, name in enumerate(parts):
            if parts[place:] in self.paths:
                return True
            if self.changes_import_path and "/".join(parts[place:]) in self.modules:
                return True
            if place < len(parts) - 1 and name not in self.pieces and name not in self.homes:
                return False
        # As in f"lore/{name}.csv". A bare word is weak evidence, so Python must name the very folder.
        stem, suffix = posixpath.splitext(posixpath.basename(file))
        has_name = composed(stem) in self.values and (not suffix or suffix.casefold() in self.pieces)
        return has_name and len(parts) > 1 and parts[-2] in self.pieces

    def leads_into(self, folder: str) -> bool:
        name = parts_of(folder)[-1]
        return name in self.pieces or name in self.homes or name in self.folders

    def _add_data(self, file: str, data: bytes) -> None:
        texts: Iterable[str] = [] if b"\0" in data[:1000] else [data.decode(errors="replace")]
        if file.lower().endswith(".json") or is_table(file):
            with suppress(BadInput):  # The project's own formats need not be Skulk's.
                texts = _texts(parse_document(data, file), with_fields=True)
        words = self._words_in(texts, file)
        self.words |= words
        self.values |= words

    def _words_in(self, texts: Iterable[str], file: str) -> set[str]:
        """Whole cells and quoted names, which may hold spaces. It notes those that are paths."""
        words = {
            word for text in texts for word in (text, *map(str.strip, re.split(r"""["',;|\t\r\n]""", text)))
        }
        for word in words:
            self._add_path(word, file)
        return set(map(composed, words))

    def _add_path(self, text: str, file: str) -> None:
        if len(text) <= _LONGEST_PATH and re.search(r"\w[./\\]\w|[/\\]\w", text):
            self._add_parts(tuple(part for part in parts_of(text) if part != ".."))
            self._add_parts(parts_of(posixpath.normpath(f"{posixpath.dirname(file)}/{text}")))

    def _add_parts(self, parts: tuple[str, ...]) -> None:
        self.paths.add(parts)
        self.folders.update(parts[:-1])

    def _add_python(self, file: str, data: bytes) -> None:
        text = composed(data.decode(errors="replace"))
        self.words.update(re.findall(r"[\w-]+", text), map(str.strip, re.split(r"""["',;|\t\r\n]""", text)))
        self.homes.update(parts_of(file)[:-1])
        try:
            with warnings.catch_warnings(action="ignore"):
                nodes = list(ast.walk(ast.parse(data)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return  # Loading it says what is wrong.
        self.changes_import_path |= bool(re.search(r"sys\.path|addsitedir|from sys import.*\bpath\b", text))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        values = _assigned(nodes)
        for node in nodes:
            if parts := template_of(node, values):
                self.patterns |= {
                    IncludePattern((*start, *parts), False) for start in ((), parts_of(file)[:-1])
                }
            if (literal := _literal(node)) is not None and node not in docstrings:
                self.words.add(composed(literal))
                self.values.update(re.findall(r"[\w-]+", composed(literal)), [composed(literal)])
                self.pieces.update(parts_of(literal))
                self._add_path(literal, file)
            elif isinstance(node, ast.ClassDef):  # An enum's members may be the names of files.
                self.values.update(_assigned(list(node.body)))
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self._add_import(alias.name, file)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    module = "." * node.level + ".".join(filter(None, (node.module, alias.name)))
                    self._add_import(module, file)
            elif isinstance(node, ast.Call):
                self._add_call(node, values, file)

    def _add_import(self, module: str, file: str) -> None:
        names = module.lstrip(".")
        level = len(module) - len(names)
        folder = parts_of(file)[:-level] if level else ()
        inner = parts_of(names.replace(".", "/"))
        for count in range(len(inner) + 1):
            stem = "/".join((*folder, *inner[:count]))
            if not level:
                self.modules.update((f"{stem}.py", f"{stem}/__init__.py"))
            elif stem != NODES:
                self._add_parts(parts_of(f"{stem}.py"))
                self._add_parts(parts_of(f"{stem}/__init__.py"))
        if level and "*" in inner:  # A package's `__all__` may name any of its modules.
            self.patterns.add(IncludePattern((*folder, *inner[:-1], "*.py"), False))

    def _add_call(self, call: ast.Call, values: dict[str, ast.expr], file: str) -> None:
        name = _name_called(call)
        if name in _IMPORTERS:
            if module := module_asked_for(call):
                self._add_import(module, file)
            else:
                self.patterns.add(IncludePattern((NODES, "**", "*.py"), False))
        elif name in _LISTINGS:
            written = [part for text in _literals_in(call, values) for part in parts_of(text) if part != ".."]
            if name == "rglob":
                written.insert(-1, "**")
            parts = (*written, *parts_of(_LISTINGS[name]))
            self.patterns.add(IncludePattern((*parts_of(file)[:-1], *parts), False))
            if parts and not re.search(r"[*?\[]", parts[0]):  # Never the whole of the project's folder.
                self.patterns.add(IncludePattern(parts, False))


def module_asked_for(call: ast.Call) -> str | None:
    """The name that is spelled out in a call of `import_module` or `__import__`."""
    return _literal(call.args[0]) if call.args and _name_called(call) in _IMPORTERS else None


def _name_called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _literal(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _assigned(nodes: list[ast.AST]) -> dict[str, ast.expr]:
    values: dict[str, ast.expr] = {}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            values |= {target.id: node.value for target in targets if isinstance(target, ast.Name)}
    return values


def _literals_in(expression: ast.AST, values: dict[str, ast.expr]) -> Iterator[str]:
    """In the order that they are written, with each variable replaced, once, by what it is set to."""
    waiting, seen = [expression], set()
    while waiting:
        node = waiting.pop()
        if (text := _literal(node)) is not None:
            yield text
        elif isinstance(node, ast.Name) and node.id in values and node.id not in seen:
            seen.add(node.id)
            waiting.append(values[node.id])
        else:
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _texts(value: object, with_fields: bool) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        if with_fields:
            yield from value
        yield from _texts([item for name, item in value.items() if name not in _PROSE], with_fields)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, with_fields)
