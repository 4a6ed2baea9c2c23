"""What the lobby can set in a level that has a match, and the project that comes of it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec

from behaviours.assets.problems import Report
from behaviours.assets.wording import titled
from levels.generators.town import SPAWNS, Town
from levels.level import Level
from runtime.project.project import Project

Terms = Mapping[str, Any]  # "players", and each option's field.


class MatchOption(NamedTuple):
    """One setting of a match that the lobby can set, with the values that it offers."""

    group: str  # The level's field that holds it.
    field: str
    title: str
    stops: tuple[Any, ...]
    worded: Callable[[Any], str]
    note: str


_COUNT, _METRES, _SHARE = "{:g}".format, "{:g} m".format, "{:.0%}".format
_ROUNDS, _TENTHS = (1, 2, 3, 4, 5, 7, 9, 11, 15, 21), tuple(tenths / 10 for tenths in range(11))
_SIDES = tuple(range(32, 161, 8))


def _skill_title(archetype: str) -> str:
    return titled(archetype)


_OPTIONS = (
    MatchOption("match", "bots", "Bots", tuple(range(13)), _COUNT, "A match needs at least two fighters."),
    MatchOption("match", "bot", "Bots' skill", (), _skill_title, "How well the bots fight."),
    MatchOption("match", "rounds", "Rounds", _ROUNDS, _COUNT, "Whoever wins the most rounds wins the match."),
    MatchOption("generator", "width", "Map width", _SIDES, _METRES, "From left to right."),
    MatchOption("generator", "length", "Map length", _SIDES, _METRES, "From top to bottom."),
    MatchOption(
        "generator",
        "density",
        "Buildings",
        _TENTHS,
        _SHARE,
        "Their density: how much of the map is built on.",
    ),
    MatchOption(
        "generator", "height", "Height scale", tuple(range(0, 41, 4)), _METRES, "High hills have cliffs."
    ),
)
_GROUPS = {"players": "match"} | {option.field: option.group for option in _OPTIONS}


def options_of(level: Level) -> list[MatchOption]:
    """Those that the level offers."""
    terms, skills = terms_of(level), level.match.skills if level.match else ()
    return [
        one._replace(stops=one.stops or tuple(dict.fromkeys(skills)))
        for one in _OPTIONS
        if one.field in terms
    ]


def terms_of(level: Level) -> dict[str, Any]:
    """With none of a generator's, unless it makes towns; and the bots' archetype only if it is a skill."""
    generator = level.document.get("generator")
    is_town = generator is not None and generator.get("type", "town") == "town"
    town = msgspec.convert(generator, Town) if is_town else None
    if town:
        town = msgspec.structs.replace(town, width=town.sides[0], length=town.sides[1])
    groups = {"match": level.match, "generator": town}
    terms = {field: getattr(groups[group], field) for field, group in _GROUPS.items() if groups[group]}
    if level.match and level.match.bot not in level.match.skills:
        del terms["bot"]
    return terms


def room_in(level: Level) -> int:
    """For how many fighters."""
    return SPAWNS if level.is_generated else sum("spawn" in thing.tags for thing in level.things.values())


def on_terms(project: Project, level: str, terms: Terms) -> Project:
    """Writes only the terms that differ, since a save takes any other change for an update of the game."""
    file, built = project.library.file("levels", level), project.level(level, Report())
    document, own = dict(project.documents[file]), terms_of(built) if built else {}
    for field, value in terms.items():
        if value != own.get(field) and document.get(group := _GROUPS[field]) is not None:
            document[group] = document[group] | {field: value}
    return project.edited({file: document})
