"""The kinds of program that the debugger can attach to."""

from runtime.targets.attached import AttachedTarget
from runtime.targets.btcpp import GrootTarget
from runtime.targets.game import GameTarget

# By the name that `skulk attach` uses. The Attach dialog lists them in this order.
CONNECTIONS: dict[str, type[AttachedTarget]] = {"game": GameTarget, "groot": GrootTarget}
