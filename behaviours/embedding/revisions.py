"""The files behind a runner's trees, as they stand after any edits."""

from collections.abc import Collection, Mapping

from behaviours.assets.files import Document, check_format
from behaviours.custom.declared import GAME_FILE, declarations_document
from behaviours.embedding.loading import Tree
from behaviours.trees.catalog import Catalog


class Revisions:
    """The latest revision of each tree that a runner has been given."""

    def __init__(self) -> None:
        self.latest: dict[Tree, Tree] = {}  # By the tree as it was given.
        self._edits: dict[str, Document | None] = {}
        self._documents: dict[str, Document] | None = None

    def take(self, tree: Tree) -> Tree:
        """Its latest revision."""
        if tree not in self.latest:
            is_edited = any(self._edits.get(file, old) != old for file, old in tree.documents.items())
            self.latest[tree] = tree.rebuilt(tree.documents | self._edits) if is_edited else tree
            self._documents = None
        return self.latest[tree]

    def edit(self, documents: Mapping[str, Document | None], in_use: Collection[Tree]) -> None:
        """Raises `BadInput`, having changed nothing, if a tree would no longer build."""
        for file, document in documents.items():
            check_format(document or {}, file)
        edits = self._edits | dict(documents)
        self.latest |= {
            given: tree.rebuilt(tree.documents | edits)
            for given, tree in self.latest.items()
            if any(documents.get(file, old) != old for file, old in tree.documents.items())
        }
        self._edits, self._documents = edits, None

    @property
    def documents(self) -> dict[str, Document]:
        """As a project would hold them, with the game's node types. It is replaced, and never changed."""
        if self._documents is None:
            nodes: Catalog = {}
            self._documents = {}
            for tree in self.latest.values():
                self._documents |= tree.documents
                nodes |= tree.nodes
            if nodes:
                self._documents[GAME_FILE] = declarations_document(nodes)
        return self._documents

    def fields_of(self, given: Tree) -> Document:
        return self.latest[given].fields
