"""Changing one value in a document by making a new one, which shares all the rest."""

from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place

# As a value: there is none at that place, or it is to be deleted.
ABSENT: Any = object()


def value_at(document: Any, place: Place, default: Any = None) -> Any:
    for step in place:
        in_list = isinstance(document, list) and isinstance(step, int) and step < len(document)
        if not (in_list or (isinstance(document, dict) and step in document)):
            return default
        document = document[step]
    return document


def with_value(document: Document, place: Place, value: Any) -> Document:
    """Objects that are missing on the way are made."""
    changed: Document = _with_value(document, place, value)
    return changed


def _with_value(holder: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    step, rest = place[0], place[1:]
    if value is ABSENT and value_at(holder, place, ABSENT) is ABSENT:
        return holder
    fields = holder if isinstance(holder, dict) else {}
    copy: Any = list(holder) if isinstance(step, int) else dict(fields)
    if value is ABSENT and not rest:
        del copy[step]
    else:
        copy[step] = _with_value(value_at(holder, (step,)), rest, value)
    return copy


def as_typed(number: float, digits: int = 2) -> float:
    """A number as a person would write it in a file: 3, not 3.0000001."""
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded
