"""The rows of a kind's form that compare it with the kind of that name that comes with Skulk."""

from collections.abc import Iterator
from functools import partial

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from runtime.features.things.assets import THING, stock_kinds
from runtime.names.naming import as_object
from runtime.project.project import Project
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.workspace import Workspace
from studio.inspector.rows import Button, Editor, Row

_BY_NAME = {"keys": "key", "uses": "use", "user_keys": "user's key"}


def files_for(project: Project, name: object) -> dict[str, Document]:
    """The shipped kind of that name and those that it extends, as far as the project lacks them."""
    files: dict[str, Document] = {}
    while isinstance(name, str) and not project.library.has(THING.folder, name) and name in stock_kinds():
        files[project.library.file(THING.folder, name)] = stock_kinds()[name]
        name = stock_kinds()[name].get("extends")
    return files


def shipped_rows(workspace: Workspace, file: str) -> Iterator[Row]:
    """A button for each part that differs. Keys and uses that only the project has are left alone."""
    name, own = asset_name(file), workspace.document(file)
    shipped = stock_kinds().get(name, own)
    places = [one for one in _parts(shipped) if value_at(own, one, ABSENT) != value_at(shipped, one)]
    if not places:
        return

    def take(taken: list[Place]) -> None:
        kind = workspace.document(file)
        for place in taken:
            kind = with_value(kind, place, value_at(shipped, place))
        needed = files_for(workspace.project, kind.get("extends"))
        workspace.edit(f"Update {name} from the shipped one", needed | {file: kind})

    def row(title: str, taken: list[Place]) -> Row:
        button = Button("download", title, partial(take, taken))
        return Row(("shipped", title), title, Editor("button"), button=button, field=title)

    yield Row(("shipped",), "Differs from the shipped one", Editor("heading"), field="shipped")
    for place in places:
        what = f"{_BY_NAME[str(place[0])]} {place[1]}" if place[1:] else str(place[0]).replace("_", " ")
        yield row(f"Take its {what}", [place])
    if len(places) > 1:
        yield row("Take all of these", places)


def _parts(kind: Document) -> Iterator[Place]:
    for field, value in kind.items():
        if field in _BY_NAME:
            yield from ((field, name) for name in as_object(value))
        elif field != "format":
            yield (field,)
