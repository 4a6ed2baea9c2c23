"""How an editor or a feature declares a form, or the rows of one field in another's form."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from behaviours.assets.kinds import folder_of
from behaviours.assets.problems import Place
from runtime.plugins.discovery import declared
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Form, Row
from studio.panels.context import Context


def first_steps(count: int) -> Callable[[Place], Place]:
    """For `AssetForm.subject_of`: that many steps of a place, or the whole file if it has fewer."""
    return lambda place: place[:count] if len(place) >= count else ()


def _is_within(problem: Place, subject: Place) -> bool:
    """An item of a list has a form of its own."""
    beyond = problem[len(subject) :]
    return problem[: len(subject)] == subject and not any(isinstance(step, int) for step in beyond)


class AssetForm(NamedTuple):
    """The form of a kind of asset, or of one of its fields. A feature lists its own in `forms.FORMS`."""

    folder: str
    make: Callable[
        [Context, str, Place], Form | None
    ]  # From the file and the place. None if nothing is there.
    field: str = ""
    subject_of: Callable[[Place], Place] = first_steps(0)  # What is selected to go to a place in the file.
    shows_problem: Callable[[Place, Place], bool] = _is_within  # From the problem's place and the subject's.


class AssetForms:
    """All the forms that are declared, by the file and place that each is for."""

    def __init__(self, forms: Iterable[AssetForm]) -> None:
        self._forms = {(form.folder, form.field): form for form in forms}

    def find(self, file: str, place: Place) -> AssetForm | None:
        folder, field = folder_of(file), str(place[0]) if place else ""
        return self._forms.get((folder, field)) or self._forms.get((folder, ""))

    def subject_of(self, file: str, place: Place) -> Place:
        form = self.find(file, place)
        return form.subject_of(place) if form else ()


class FieldRows(NamedTuple):
    """A feature's own rows for one field of a form. A feature lists them in `forms.ROWS`.

    They take the place of the field's usual rows, or with `after` follow another field's.
    With no `make`, the usual rows are only moved there.
    """

    folder: str  # Of the form's kind of asset. A placed agent has an archetype's rows.
    field: str  # A level's things and zones have the folders "levels/things" and "levels/zones".
    make: Callable[[Context, Fields, list[Row]], Iterable[Row]] | None = None  # It is given the usual rows.
    after: str = ""


def with_features_rows(
    folder: str, context: Context, fields: Fields, usual: Mapping[str, list[Row]]
) -> list[Row]:
    """A form's rows in order, from its usual rows by field and those that features declare."""
    by_field, order = dict(usual), list(usual)
    for own in _field_rows():
        if own.folder != folder or (own.after or own.field) not in by_field:
            continue
        if own.after:
            order = [field for field in order if field != own.field]
            order.insert(order.index(own.after) + 1, own.field)
        if own.make:
            by_field[own.field] = list(own.make(context, fields, by_field.get(own.field, [])))
    return [row for field in order for row in by_field.get(field, ())]


@cache
def _field_rows() -> list[FieldRows]:
    return declared("forms", "ROWS", "studio.features")
