"""Direct control of an agent that has abilities."""

from runtime.features.combat import readiness
from runtime.features.combat.abilities import Ability
from runtime.features.combat.commands import Reload, Use
from runtime.features.combat.player.actions import FIGHTING
from runtime.features.combat.traits import act_of
from runtime.features.combat.weapons import abilities_of, supply_of, usable_by
from runtime.player.controls.driver import Driver
from runtime.snapshots.entities import AgentView

_SLOTS = 6


def title_of(name: str, ability: Ability) -> str:
    return ability.title or name.replace("_", " ").capitalize()


def slots_of(agent: AgentView) -> dict[str, str]:
    """The ability that each action uses. A weapon that is picked up takes the place of the one before."""
    names = [name for name in usable_by(agent) if abilities_of(agent.spec)[name].aim != "passive"]
    return {f"ability_{number}": name for number, name in enumerate(names[:_SLOTS], 1)}


def magazines_of(agent: AgentView) -> list[str]:
    return [name for name in slots_of(agent).values() if abilities_of(agent.spec)[name].magazine]


class FighterDriver(Driver):
    """The driver of an agent that also uses abilities and reloads."""

    actions = (*Driver.actions, *(action.name for action in FIGHTING))

    def _repeating(self, agent: AgentView) -> list[str]:
        abilities = abilities_of(agent.spec)
        return [
            one for one, name in slots_of(agent).items() if one in self._held and abilities[name].automatic
        ]

    def _attempt(self, agent: AgentView, action: str) -> bool:
        if name := slots_of(agent).get(action):
            return self._use(agent, action, name)
        return self._reload(agent) if action == "reload" else super()._attempt(agent, action)

    def _use(self, agent: AgentView, action: str, name: str) -> bool:
        ability = abilities_of(agent.spec)[name]
        if agent.burden or supply_of(agent, name).is_spent:
            self._held.discard(action)
            self._tell(f"{title_of(name, ability)}: {'your hands are full' if agent.burden else 'none left'}")
            return True
        if _is_busy(agent) or readiness.resting(agent, name):
            return False
        self._game.send(Use(self.own, name, self.target(ability.range)))
        if not _is_busy(agent):  # It was refused, and would be again.
            self._held.discard(action)
        return True

    def _reload(self, agent: AgentView) -> bool:
        if _is_busy(agent):
            return False
        for name in magazines_of(agent):
            supply = supply_of(agent, name)
            if supply.loaded < abilities_of(agent.spec)[name].magazine and supply.spare != 0:
                self._game.send(Reload(self.own, name))
                break
        return True


def _is_busy(agent: AgentView) -> bool:
    return agent.is_staggered or act_of(agent) is not None
