"""What a player can press. The HUD draws these, and the keyboard runs them."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class HudButton:
    """One command that the HUD offers: its icon, its state and what it runs."""

    title: str
    icon: str
    action: str  # As the bindings name it.
    tip: str
    run: Callable[[], object] = field(compare=False)
    is_on: bool = False
    is_spent: bool = False
    count: int | None = None
    wait: float = 0.0  # Seconds until it is ready,
    wait_share: float = 0.0  # and that as a share of its cooldown.
