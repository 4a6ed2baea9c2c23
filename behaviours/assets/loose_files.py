"""The library of one tree that is loaded with no project."""

from pathlib import Path

from behaviours.assets.clashes import settled
from behaviours.assets.files import Document, read_document
from behaviours.assets.folders import list_assets
from behaviours.assets.kinds import TREE, is_in_subfolder
from behaviours.assets.library import Library, asset_name, composed
from behaviours.assets.problems import BadInput, Problem, quoted


class LooseFiles(Library):
    """The files round one tree that has no project. Only those that it names are read.

    If it is under a folder called "trees", all of that and of the "blackboards" beside it can be named.
    """

    def __init__(self, tree: Path) -> None:
        super().__init__({})
        self._tree = tree
        above = (tree.parent.resolve() / tree.name).parents
        self._root = next((folder.parent for folder in above if folder.name == TREE.folder), None)
        self._found: dict[str, dict[str, list[Path]]] = {}
        self._read: dict[Path, Document] = {}

    def names(self, kind: str) -> list[str]:
        return sorted(self._paths(kind))

    def file(self, kind: str, name: str) -> str:
        return str(self._path(kind, name))

    def folder_in_project(self, kind: str, path: Path) -> str:
        """What the studio calls the folder of that file, such as "trees/enemies"."""
        folder = path.parent.resolve()
        if self._root and folder.is_relative_to(self._root / kind):
            return composed(folder.relative_to(self._root).as_posix())
        return kind

    def document(self, kind: str, name: str) -> Document | None:
        path, paths = self._path(kind, name), self._paths(kind).get(name, [])
        if path != self._tree and not paths:
            return None
        if path != self._tree and len(paths) > 1:
            raise BadInput(
                Problem(str(path), (), f"{paths[1]} is called {quoted(name)} too; rename or remove one")
            )
        if path not in self._read:
            self._read[path] = settled(read_document(path, str(path)), str(path))
        return self._read[path]

    def _paths(self, kind: str) -> dict[str, list[Path]]:
        """By name. There are several only if nothing decides between them."""
        if kind not in self._found:
            found: dict[str, list[Path]] = {}
            top: dict[str, list[Path]] = {}
            for file, there in list_assets(self._root, [self.kind_of(kind)]).assets if self._root else ():
                (found if is_in_subfolder(file) else top).setdefault(asset_name(file), []).append(Path(there))
            beside = self._tree.parent
            near = [beside] if kind == TREE.folder else [beside, beside.resolve().parent / kind]
            own = {path.stem: [path] for folder in near for path in folder.glob("*.json")}
            if kind != TREE.folder:  # What is beside a tree is most often another tree.
                own = {
                    name: paths
                    for name, paths in own.items()
                    if name not in found | top or paths[0].parent != beside
                }
            self._found[kind] = found | top | own
        return self._found[kind]

    def _path(self, kind: str, name: str) -> Path:
        if kind == TREE.folder and name == self._tree.stem:
            return self._tree
        return self._paths(kind).get(name, [self._tree.parent / f"{name}.json"])[0]

    def find(self, kind: str, name: str) -> Path | None:
        """Where it is now, even if it is the tree itself and has been moved."""
        paths = self._paths(kind).get(name, [])
        return paths[0] if len(paths) == 1 else None
