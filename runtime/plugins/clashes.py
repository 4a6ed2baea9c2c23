"""Refuses a name that two features declare, since one would silently take the other's place."""

from collections.abc import Iterable


def refuse_clashes(what: str, declarations: Iterable[tuple[str, str]]) -> None:
    """Each declaration is a name, and where it is declared. Raises `TypeError`."""
    places: dict[str, str] = {}
    for name, place in declarations:
        if name in places:
            raise TypeError(f'{places[name]} and {place} both declare the {what} "{name}"; rename one')
        places[name] = place
