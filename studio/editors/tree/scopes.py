"""Which machine or state is open in each tab, and how the user came to it."""

from behaviours.trees.document import part_ids
from runtime.project.project import Project
from studio.documents import machines
from studio.documents.changes import value_at
from studio.documents.tree_edits import ROOT, place_of
from studio.editors.tree.breadcrumbs import Crumb, crumbs_to
from studio.editors.tree.cards import CardLine
from studio.editors.tree.shown_tree import ShownTree


class Scopes:
    """The memory of each open tree's `ShownTree.scope`, and of the state from which a subtree was opened."""

    def __init__(self, tree: ShownTree) -> None:
        self._tree = tree
        self._scopes: dict[str, str] = {}
        self._trails: dict[str, list[Crumb]] = {}  # Each ends with the state that runs the tree.

    def start_in(self, project: Project, file: str) -> str:
        """The scope that a tab had last. A tree whose root is a machine opens on its graph."""
        tree = project.documents.get(file, {})
        return self._scopes.get(file, part_ids(tree)[ROOT] if machines.is_machine(tree.get("root")) else "")

    def forget(self, file: str) -> None:
        self._scopes.pop(file, None)
        self._trails.pop(file, None)

    def follow_state(self, state: CardLine, file: str) -> None:
        self._trails[file] = [*self.crumbs(), Crumb(state.title, state.file, state.part)]

    def crumbs(self) -> list[Crumb]:
        """The last is what is shown. Asking for them notes the scope."""
        tree = self._tree
        if tree.nodes:
            self._scopes[tree.file] = tree.scope
        trail, (whole, *inner) = self._trails.get(tree.file), crumbs_to(tree.project, tree.file, tree.scope)
        if tree.scope and not any(crumb.scope == tree.scope for crumb in inner):  # It was one until an edit.
            inner.append(Crumb(tree.tops[0].node.title, tree.file, tree.scope))
        return [*trail[:-1], whole._replace(title=trail[-1].title), *inner] if trail else [whole, *inner]

    def part_after(self, crumb: Crumb) -> str:
        """The machine or state through which the way goes on from that crumb."""
        way = [
            *self._trails.get(self._tree.file, ()),
            *crumbs_to(self._tree.project, self._tree.file, self._tree.scope),
        ]
        later = way[way.index(crumb) + 1 :] if crumb in way else []
        return next((one.scope for one in later[:1] if one.file == crumb.file), "")

    def open_around(self, part: str) -> None:
        """Shows the graph that has a state or transition, or the state or tree that holds any other part."""
        tree = self._tree
        if (place := place_of(tree.document, part)) is None:
            return
        is_transition = value_at(tree.document, (*place, "type")) in machines.TRANSITIONS
        if is_transition and (machine := machines.machine_of(tree.document, place)):
            scope = part_ids(tree.document)[machine]
        else:
            crumbs = crumbs_to(tree.project, tree.file, part)
            scope = next(crumb.scope for crumb in reversed(crumbs) if crumb.scope != part)
        if scope != tree.scope:
            tree.show_tree(tree.file, scope)
