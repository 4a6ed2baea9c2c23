"""The files behind a runner's trees, as they stand after any edits."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from behaviours.assets.files import Document, check_format
from behaviours.assets.library import overlaid
from behaviours.assets.problems import BadInput
from behaviours.custom.declared import GAME_FILE, declarations_document
from behaviours.embedding.loading import Tree
from behaviours.expressions.functions import Function
from behaviours.trees.catalog import Catalog


class Revisions:
    """The latest revision of each tree that a runner has been given.

    A trace and an edit know a file by its name alone, so a tree whose names are taken gets others.
    """

    def __init__(self, follows_files: bool) -> None:
        self.latest: dict[Tree, Tree] = {}  # By the tree as it was first taken.
        self.loaded: dict[str, tuple[Path | None, Document]] = {}  # Each file, as it was first taken.
        self._follows_files = follows_files  # Then a file that is loaded again is the same file.
        self._by_fields: dict[str, list[tuple[Tree, Tree]]] = {}  # Each as it was given, and as it was taken.
        self._edits: dict[str, Document | None] = {}
        self.made: dict[str, Document] | None = None  # `documents`, unless they must be made again.

    def take(self, given: Tree) -> Tree:
        """The tree by which it is known here. Loading one twice makes no other."""
        namesakes = self._by_fields.setdefault(repr(given.fields), [])
        for known, taken in namesakes:
            if known is given or _are_alike(known, given):
                return taken
        for number in count(1):
            taken = given if number == 1 else given.renamed(f"~{number}")
            if number > 1 and taken is given:  # It cannot be renamed.
                self.latest[taken] = taken
                break
            with suppress(BadInput):  # It does not build with an edit that was made for another.
                if self._fits(taken):
                    self.latest[taken] = _edited(taken, self._edits)
                    break
        for file, document in taken.documents.items():
            self.loaded.setdefault(file, (taken.paths.get(file), document))
        namesakes.append((given, taken))
        self.made = None
        return taken

    def edit(self, documents: Mapping[str, Document | None], in_use: Collection[Tree]) -> None:
        """Raises `BadInput`, having changed nothing, if a tree that is in use would no longer build."""
        for file, document in documents.items():
            check_format(document or {}, file)
        edits, rebuilt = overlaid(self._edits, documents), {}
        for taken, tree in self.latest.items():
            try:
                rebuilt[taken] = _edited(tree, edits)
            except BadInput:
                if taken in in_use:
                    raise
        self.latest |= rebuilt
        self._edits, self.made = edits, None

    @property
    def documents(self) -> dict[str, Document]:
        """As a project would hold them, with the game's node types. It is replaced, and never changed."""
        if self.made is None:
            nodes: Catalog = {}
            functions: dict[str, Function] = {}
            documents: dict[str, Document] = {}
            for tree in self.latest.values():
                documents |= tree.documents
                nodes |= tree.nodes
                functions |= tree.functions
            # A tree that is not in use may have been left behind by an edit.
            documents |= {file: edit for file, edit in self._edits.items() if edit and file in documents}
            if nodes or functions:
                documents[GAME_FILE] = declarations_document(nodes, functions)
            self.made = documents
        return self.made

    def fields_of(self, taken: Tree) -> Document:
        return self.latest[taken].fields

    def _fits(self, tree: Tree) -> bool:
        for file, document in tree.documents.items():
            path, first = self.loaded.get(file, (tree.paths.get(file), document))
            if path != tree.paths.get(file) or not (self._follows_files or first == document):
                return False
        return True


def _are_alike(one: Tree, other: Tree) -> bool:
    parts = ("fields", "paths", "nodes", "documents")
    return all(getattr(one, part) == getattr(other, part) for part in parts)


def _edited(tree: Tree, edits: Mapping[str, Document | None]) -> Tree:
    documents = overlaid(tree.documents, edits)
    is_edited = any(documents[file] != old for file, old in tree.documents.items())
    return tree.rebuilt(documents) if is_edited else tree
