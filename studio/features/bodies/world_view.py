"""Bodies in the world view."""

from functools import partial

from PySide6.QtWidgets import QMenu

from runtime.features.bodies.commands import BringRound, KnockOut
from runtime.features.bodies.state import bodies_of
from runtime.features.bodies.traits import BodyTraits
from runtime.snapshots.entities import AgentView
from runtime.world.command import Command
from runtime.world.commands import Remove
from studio.editors.world.plugin import WorldPlugin
from studio.look.widgets import no_mnemonic


class BodiesPlugin(WorldPlugin):
    """The pokes that knock an agent out, bring it round, and take its body away."""

    order = 90

    def fill_menu(self, menu: QMenu, agent: AgentView) -> None:
        own, pokes = agent.id, dict[str, Command]()
        if body := bodies_of(agent.world).get(own):
            if not body.is_dead:
                pokes[f"Bring {own} round"] = BringRound(own)
            pokes[f"Remove the body of {own}"] = Remove(own)
        elif BodyTraits.find(agent.world):
            pokes[f"Knock {own} out"] = KnockOut(own)
        for title, command in pokes.items():
            menu.addAction(no_mnemonic(title), partial(self.context.session.send, command))
