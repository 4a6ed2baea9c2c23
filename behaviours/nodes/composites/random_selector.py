"""Children by chance."""

from math import log

from py_trees.common import Status

from behaviours.engine.node import FAILURE
from behaviours.engine.selecting import OrderedSelectorBase
from behaviours.nodes.decorators.weight import Weight


class RandomSelector(OrderedSelectorBase):
    """Draws an order for its children on entry, and then runs as a Selector over that order.

    A child's chance of coming next is its Weight, or 1 if it has none.
    """

    icon = "dice-multiple"
    search_words = "random, dice, chance, shuffle, roll, pick, vary, luck, coin"
    rated_by = Weight

    def initialise(self) -> None:
        super().initialise()
        self.order = []

    def update(self) -> Status:
        if self._current >= 0:
            return super().update()
        mind = self.mind
        weights = {address: 1.0 if weight is None else weight for address, weight in self.ratings().items()}
        effects, stream = mind.effects, mind.dice.state
        self.arrange(self._drawn({address: weight for address, weight in weights.items() if weight > 0}))
        status = super().update()
        if status is FAILURE and mind.effects == effects:
            mind.dice.state = stream  # All were refused, as in any order. With nothing drawn, it can sleep.
        else:
            mind.effects += 1
        return status

    def _drawn(self, weights: dict[str, float]) -> list[str]:
        """Sorting by a uniform draw to the power of 1/weight is drawing one by one without replacement."""
        draws = {address: log(1 - self.dice.random()) / weight for address, weight in weights.items()}
        return sorted(draws, key=draws.__getitem__, reverse=True)
