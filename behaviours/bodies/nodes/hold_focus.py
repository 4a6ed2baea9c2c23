"""Keeping an eye on something."""

from behaviours.engine.attachments import Service
from behaviours.engine.declaring import key_param, param
from behaviours.keys.types import Actor, Point
from behaviours.keys.values import Key


class HoldFocus(Service):
    """Keeps the agent facing what a key holds while its node runs, wherever it walks.

    It gives way to a task that turns the agent, and lets go while the key is unset.
    """

    icon = "target"
    search_words = "aim, watch, stare, track, lock on, face, look"
    label = "on {on}"

    on: Key = key_param(
        doc="The point or actor to face.", types=("point", "actor"), reads=True, title="Faces"
    )
    interval: float = param(
        0.1, doc="Time between looks at the key.", unit="s", minimum=0, title="Looks every"
    )

    def run(self) -> None:
        agent, own = self.mind.body, self.plan.address
        target: Point | Actor | None = self.on.value
        order = agent.orders.get("face") if agent else None
        if agent and target is None:
            agent.withdraw(own)
        elif agent and (order is None or order.owner == own):
            agent.take("face", own, self.mind.log.end - 1)
            agent.world.movement.turn_to(agent, target, 0.0, hold=True)

    def on_exit(self) -> None:
        if self.mind.body:
            self.mind.body.withdraw(self.plan.address)
