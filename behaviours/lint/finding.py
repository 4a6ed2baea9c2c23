"""What a lint rule gives."""

from typing import NamedTuple

from behaviours.assets.problems import Place
from behaviours.engine.plan import PartPlan


class Finding(NamedTuple):
    """A mistake that a lint rule found in one part of a tree."""

    part: PartPlan
    message: str
    within: Place = ()
