"""How likely a random selector is to try a child first."""

from behaviours.engine.attachments import Rating
from behaviours.engine.declaring import expression_param
from behaviours.expressions.compiling import Expression


class Weight(Rating):
    """Under a Random Selector, its node's share of the chances. At 0, or none, the node is left out."""

    icon = "weight"
    search_words = "probability, odds, likely, chance, dice, random"
    label = "weight {weight}"

    weight: Expression = expression_param("number", doc="A number or an expression.", suggest="1")

    def rate(self) -> float | None:
        return self.value_of(self.weight)
