"""The node types that trees can use."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterable
from functools import cache

from behaviours.engine.part import Part

# Node types by the name that files use.
Catalog = dict[str, type[Part]]


def catalog_of(classes: Iterable[type[Part]]) -> Catalog:
    return {cls.__name__: cls for cls in classes}


def discover(package: str) -> Catalog:
    """The node types defined in a package's modules, so that adding one means adding one file."""
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    modules = [importlib.import_module(name) for name in sorted(module.name for module in found)]
    return catalog_of(
        cls
        for module in modules
        for cls in vars(module).values()
        if inspect.isclass(cls) and issubclass(cls, Part) and cls.__module__ == module.__name__
    )


@cache
def worldless_nodes() -> Catalog:
    return discover("behaviours.nodes")
