"""What the add-on leaves to the game, and what cannot run in Godot."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from behaviours.keys.declarations import OWN_KEYS
from behaviours.plan.writing import asked_by, asked_in, parts_of
from behaviours.trees.catalog import worldless_nodes
from runtime.godot.bodies import FUNCTIONS, choice_of, left_out
from runtime.godot.contents import ADDON, Contents
from runtime.plugins.discovery import declared
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project

_GAMES_KINDS = ("task", "condition", "service")
_KEPT_BY_GAME = OWN_KEYS.keys() - {
    "self",
    "self.team",
    "self.home",
    "self.home_facing",
    "self.health",
    "self.max_health",
}
# In the order of the report.
_ADVICE = dict.fromkeys(
    _GAMES_KINDS, "Register a script for each. Until then, a tree that has one is refused."
) | {
    "function": "Put each in the runner's functions. Until then, a tree that calls one is refused.",
    "key": "Write each from the game. Until then, it keeps its default.",
    "sense": "Agents run without such a sense, and notice nothing by it unless the game writes its keys.",
    "setting": "Agents run without such a setting. The game can read it from the archetype's fields.",
    "level setting": "The export leaves it out, so agents see and hear as if the level had none.",
}


class Need(NamedTuple):
    """Something that trees use and the add-on does not have, with the files that use it."""

    kind: str
    name: str
    files: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"{self.kind} {self.name}"

    @property
    def advice(self) -> str:
        """How to supply its kind, and what happens otherwise."""
        return _ADVICE[self.kind]


class Needs(NamedTuple):
    """The report of an export."""

    to_supply: list[Need]
    cannot_run: list[Need]


def needs_of(project: Project, contents: Contents) -> Needs:
    to_supply: dict[tuple[str, str], set[str]] = {}
    cannot_run: dict[tuple[str, str], set[str]] = {}
    for part in (part for plan in contents.plans for part in parts_of(plan.root)):
        if part.own or part.type not in addon_types() | body_types():
            is_of_btcpp = not part.own and part.type in worldless_nodes()
            found = to_supply if part.kind in _GAMES_KINDS and not is_of_btcpp else cannot_run
            kind = part.kind if part.kind in (*_GAMES_KINDS, "composite") else "decorator"
            found.setdefault((kind, part.type), set()).add(part.file)
        for need in _read_by(asked_by(part), part.follows + part.reads_on_entry):
            to_supply.setdefault(need, set()).add(part.file)
    for name, spec in contents.archetypes.items():
        needs = list(left_out(spec, project.senses))
        if choice := choice_of(spec, project.functions):
            needs += _read_by(asked_in(choice.term), choice.reads)
        for need in needs:
            to_supply.setdefault(need, set()).add(project.library.file("archetypes", name))
    for name in declared("exporting", "LEVEL_FIELDS"):
        for file in (file for file, one in project.documents.items() if LEVEL.holds(file) and one.get(name)):
            to_supply.setdefault(("level setting", name), set()).add(file)
    return Needs(
        sorted(_listed(to_supply), key=lambda need: [*_ADVICE].index(need.kind)), _listed(cannot_run)
    )


def _read_by(functions: Iterable[str], keys: Iterable[str]) -> Iterator[tuple[str, str]]:
    yield from (("function", name) for name in functions if name not in FUNCTIONS)
    yield from (("key", label) for label in _KEPT_BY_GAME.intersection(keys))


def _listed(found: dict[tuple[str, str], set[str]]) -> list[Need]:
    return [Need(kind, name, tuple(sorted(files))) for (kind, name), files in sorted(found.items())]


@cache
def addon_types() -> frozenset[str]:
    """The node types that the add-on has, each in a file of its name."""
    return _types_in("nodes/*/*.gd")


@cache
def body_types() -> frozenset[str]:
    """Those that it has for agents with bodies."""
    return _types_in("bodies/nodes/*.gd")


def _types_in(pattern: str) -> frozenset[str]:
    return frozenset(path.stem.title().replace("_", "") for path in ADDON.glob(pattern))
