"""The weights or scores that a selector chose by."""

from behaviours.assets.wording import listed
from behaviours.engine.plan import PartPlan
from runtime.debugging.tree_snapshots import TreeSnapshot


def rating_of(snapshot: TreeSnapshot, node: PartPlan) -> float | None:
    figures = [snapshot.field(part, "latest") for part in node.decorators if part.cls.kind == "rating"]
    product = 1.0
    for figure in figures:
        product *= figure or 0.0
    return product if figures else None


def ratings_of(snapshot: TreeSnapshot, parent: PartPlan, verb: str = "are") -> str:
    word = parent.cls.rated_by.__name__.lower()  # type: ignore[attr-defined]
    rated = ((child.title, rating_of(snapshot, child)) for child in parent.children)
    figures = [f"{name} {rating:.3g}" for name, rating in rated if rating is not None]
    return f"the {word}s {verb} {listed(figures)}" if figures else "by chance"
