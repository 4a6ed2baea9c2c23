"""Finds the modules of the built-in features by name, so that the core imports none of them."""

import pkgutil
import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def modules_named(name: str, package: str = "runtime.features") -> Sequence[ModuleType]:
    """That module, or package, of each feature that has one. Nothing else of a feature is imported.

    In another package of features, such as the studio's, one counts only if the runtime has it too.
    """
    folders = import_module(package).__path__
    features = import_module("runtime.features").__path__ if package.endswith(".features") else folders
    *inner, last = name.split(".")  # Such as "player.sounds".
    return [
        import_module(f"{package}.{feature.name}.{name}")
        for feature in sorted(pkgutil.iter_modules(features), key=lambda feature: feature.name)
        if last in _modules_in(str(Path(folders[0], feature.name, *inner)))
    ]


def feature_names() -> list[str]:
    return [feature.name for feature in pkgutil.iter_modules(import_module("runtime.features").__path__)]


def feature_of(cls: type) -> str | None:
    """The name of the built-in feature that defines a class, if one does."""
    found = re.match(r"runtime\.features\.(\w+)", cls.__module__)
    return found[1] if found else None


def declared(module: str, name: str, package: str = "runtime.features") -> list[Any]:
    """The items of a tuple, such as `EVENTS`, from that module of each feature."""
    return [item for one in modules_named(module, package) for item in getattr(one, name, ())]


def classes_of(module: str, base: type[T], package: str = "runtime.features") -> list[type[T]]:
    """The subclasses that each feature defines in that module, or anywhere in that package."""
    # Here, so that `skulk --help` finds the features' commands without importing the engine.
    from behaviours.trees.catalog import classes_defined_in

    return [cls for one in modules_named(module, package) for cls in classes_defined_in(one, base)]


@cache
def _modules_in(folder: str) -> set[str]:
    return {module.name for module in pkgutil.iter_modules([folder])}
