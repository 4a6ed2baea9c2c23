"""The mechanics of a game, a folder for each. The core finds what they declare, and names none of them."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def modules_named(name: str) -> list[ModuleType]:
    """That module of each feature that has one. Nothing else of a feature is imported."""
    wanted = sorted(f"{__name__}.{feature.name}.{name}" for feature in pkgutil.iter_modules(__path__))
    return [import_module(module) for module in wanted if find_spec(module)]
