"""Where a project's files name a picture, a sheet or a sound. It follows from the `media` annotations."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec import inspect

from behaviours.assets.annotations import MediaField
from behaviours.assets.fields import type_info
from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from runtime.names.finding import agents_in, cells_in
from runtime.names.naming import Text, values_at
from runtime.project import settings
from runtime.project.media import is_path, normal_path
from runtime.project.project import Project

_Paths = Mapping[tuple[str, ...], Any]  # As in `AssetKind.references`.


class MediaName(NamedTuple):
    """The text of a field that takes a file."""

    text: Text
    field: MediaField

    @property
    def is_asset(self) -> bool:
        """Whether it names an asset, such as a look, or is meant to."""
        return bool(self.field.assets) and not self.path and self.text.value not in self.field.built_in

    @property
    def path(self) -> str:
        """In its normal form. It is "" if the text is a name that needs no file, or is meant to be."""
        takes_names = self.field.built_in or self.field.assets
        return "" if takes_names and not is_path(self.text.value) else normal_path(self.text.value)


def media_names(project: Project, documents: Mapping[str, Document] | None = None) -> list[MediaName]:
    """In those documents; by default, in the project's. They are read raw, so those with errors count too."""
    documents = project.documents if documents is None else documents
    return [MediaName(*found) for found in annotated_texts(project, documents, "media")]


def annotated_texts(
    project: Project, documents: Mapping[str, Document], note: str, value: object = None
) -> Iterator[tuple[Text, Any]]:
    """Each text in a field whose annotation has that note, with its value, which must be `value` if given."""
    fields_of = partial(_annotated_fields, note, value)
    for file, document in documents.items():
        yield from _texts_in(project, file, document, fields_of)


def media_used(project: Project, documents: Mapping[str, Document] | None = None) -> set[str]:
    """The paths that they name, with the pictures that those name in turn. Some may be missing."""
    paths = {name.path for name in media_names(project, documents)} - {""}
    return (paths | set(map(project.media.picture_of_sheet, paths))) - {""}


def _texts_in(
    project: Project, file: str, document: Document, fields_of: Callable[[type], _Paths]
) -> Iterator[tuple[Text, Any]]:
    library = project.library
    if table := library.table_in(file):
        if table.node and table.name not in library.tables_read():
            return  # It is the project's own data.
        columns = dict(fields_of(table.row))
        if struct_of := library.kind_of(table.asset_kind).struct:
            columns |= fields_of(struct_of(project))
        for place, heading, cell in cells_in(file, document) if columns else ():
            if field := columns.get(tuple(heading.split("."))):
                yield Text(file, place, cell.strip()), field
        return
    struct_of = library.kind_of(file).struct
    struct = project.settings_type if file == settings.FILE else struct_of and struct_of(project)
    of_agent = fields_of(project.archetype_type)
    holders: list[tuple[Place, Document, _Paths]] = [((), document, fields_of(struct) if struct else {})]
    holders += [(place, agent, of_agent) for place, agent in agents_in(file, document) if place]
    for start, holder, fields in holders:
        for path, field in fields.items():
            for place, raw in values_at(holder, path, start) if path[0] in holder else ():
                if isinstance(raw, str) and raw:
                    yield Text(file, place, raw), field


@lru_cache(512)  # A project's own structs are made anew whenever its Python is loaded.
def _annotated_fields(note: str, value: object, struct: type) -> _Paths:
    fields = _notes_in(struct)
    return {path: notes[note] for path, notes in fields if notes.get(note) and value in (None, notes[note])}


@lru_cache(512)
def _notes_in(struct: type) -> list[tuple[tuple[str, ...], dict[str, Any]]]:
    return list(_fields_under(type_info(struct), (), ()))


def _fields_under(
    kind: inspect.Type, path: tuple[str, ...], above: tuple[type, ...]
) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    match kind:
        case inspect.Metadata():
            if kind.extra:
                yield path, kind.extra
            yield from _fields_under(kind.type, path, above)
        case inspect.UnionType():
            for one in kind.types:
                yield from _fields_under(one, path, above)
        case inspect.StructType() if kind.cls not in above:
            for own in kind.fields:
                yield from _fields_under(own.type, (*path, own.encode_name), (*above, kind.cls))
        case inspect.CollectionType():
            yield from _fields_under(kind.item_type, (*path, "*"), above)
        case inspect.DictType():
            yield from _fields_under(kind.value_type, (*path, "*"), above)
