"""The node types that trees can use."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache
from types import ModuleType
from typing import TypeVar

from behaviours.assets.reserved_names import NODE_TYPES
from behaviours.engine.part import Part

T = TypeVar("T")
# Node types by the name that files use.
Catalog = dict[str, type[Part]]


def catalog_of(classes: Iterable[type[Part]]) -> Catalog:
    return {cls.__name__: cls for cls in classes}


def classes_in(package: str, base: type[T]) -> list[type[T]]:
    """The subclasses that a package's modules define, so that adding one means adding one file."""
    return classes_defined_in(importlib.import_module(package), base)


def classes_defined_in(top: ModuleType, base: type[T]) -> list[type[T]]:
    found = pkgutil.walk_packages(getattr(top, "__path__", ()), f"{top.__name__}.")
    modules = [top, *map(importlib.import_module, sorted(module.name for module in found))]
    return [
        cls
        for module in modules
        for cls in vars(module).values()
        if inspect.isclass(cls) and issubclass(cls, base) and cls.__module__ == module.__name__
    ]


def discover(package: str) -> Catalog:
    return catalog_of(classes_in(package, Part))


@cache
def worldless_nodes() -> Catalog:
    return discover("behaviours.nodes")


@cache
def body_nodes() -> Catalog:
    """Those that need a body, in Skulk's world or a game's."""
    return discover("behaviours.bodies.nodes") | discover("behaviours.senses.nodes")


@cache
def gives_way(name: str) -> bool:
    """Whether that is a built-in which needs no world, and whose name an own node may take."""
    return name in worldless_nodes() and name not in NODE_TYPES


def is_taken_over(name: str, catalog: Catalog) -> bool:
    return gives_way(name) and catalog[name] is not worldless_nodes()[name]


def part_title(part: Mapping[str, object], catalog: Catalog) -> str:
    """What a node, decorator or service in a file is called: its own name, or else its type's."""
    cls = catalog.get(str(part.get("type")))
    return str(part.get("name") or (cls.title() if cls else part.get("type")))
