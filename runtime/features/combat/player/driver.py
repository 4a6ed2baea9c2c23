"""Direct control of an agent that has abilities."""

from behaviours.assets.wording import titled
from runtime.features.combat import readiness
from runtime.features.combat.abilities import Ability
from runtime.features.combat.blocks import defences_of
from runtime.features.combat.commands import Block, Reload, Use, UseSights
from runtime.features.combat.player.actions import FIGHTING
from runtime.features.combat.sights import owns_sights, sights_of, why_no_sights
from runtime.features.combat.stamina import shortage
from runtime.features.combat.traits import act_of
from runtime.features.combat.weapons import abilities_of, supply_of, usable_by
from runtime.player.controls.driver import Driver, can_leap
from runtime.snapshots.entities import AgentView

_SLOTS = 6
SIGHTS = "ability_2"  # The action that aims down them, for one who has any.


def title_of(name: str, ability: Ability) -> str:
    return ability.title or titled(name)


def slots_of(agent: AgentView) -> dict[str, str]:
    """The ability that each action uses. A weapon that is picked up takes the place of the one before."""
    names = [name for name in usable_by(agent) if abilities_of(agent.spec)[name].aim != "passive"]
    actions = [f"ability_{number}" for number in range(1, _SLOTS + 1)]
    if owns_sights(agent):
        actions.remove(SIGHTS)
    return dict(zip(actions, names, strict=False))


def dodge_on_jump(agent: AgentView) -> str | None:
    """One who cannot jump has its first dodge on that button too."""
    return None if can_leap(agent.spec) else next(iter(defences_of(agent, "dodge")), None)


def magazines_of(agent: AgentView) -> list[str]:
    return [name for name in slots_of(agent).values() if abilities_of(agent.spec)[name].magazine]


class FighterDriver(Driver):
    """The driver of an agent that also uses abilities and reloads."""

    actions = (*Driver.actions, *(action.name for action in FIGHTING))

    def look_ahead(self) -> float:
        sights = sights_of(agent) if (agent := self.agent) else None
        return sights.weapon.sights_reach if sights else 0.0

    def _sight(self, agent: AgentView) -> None:
        """Running, reloading and a full pair of hands lower them for as long as that lasts."""
        act, is_running = act_of(agent), "run" in self._held and any(self._push)
        is_able = not (is_running or (act and act.is_reload) or agent.is_staggered or agent.burden)
        is_wanted = SIGHTS in self._held and is_able and not why_no_sights(agent)
        if is_wanted != (sights_of(agent) is not None) and not agent.world.outcome:
            self._game.send(UseSights(self.own, is_wanted))

    def _act(self, agent: AgentView) -> None:
        act, slots = act_of(agent), slots_of(agent)
        if owns_sights(agent):
            self._sight(agent)
        if act and act.is_held and not any(slots.get(action) == act.ability for action in self._held):
            self._game.send(Block(self.own))
        super()._act(agent)

    def _repeating(self, agent: AgentView) -> list[str]:
        """A block that is held goes up again after whatever has interrupted it."""
        abilities, is_free = abilities_of(agent.spec), act_of(agent) is None
        return [
            one
            for one, name in slots_of(agent).items()
            if one in self._held
            and (is_free if abilities[name].delivery == "block" else abilities[name].automatic)
        ]

    def _attempt(self, agent: AgentView, action: str) -> bool:
        if name := dodge_on_jump(agent) if action == "jump" else slots_of(agent).get(action):
            return self._use(agent, action, name)
        return self._reload(agent) if action == "reload" else super()._attempt(agent, action)

    def _use(self, agent: AgentView, action: str, name: str) -> bool:
        ability = abilities_of(agent.spec)[name]
        if agent.burden or supply_of(agent, name).is_spent:
            self._held.discard(action)
            self._tell(f"{title_of(name, ability)}: {'your hands are full' if agent.burden else 'none left'}")
            return True
        if readiness.is_busy(agent, ability) or agent.is_staggered:
            return False
        if readiness.resting(agent, name):
            if self._waiting.get(action) == agent.world.frame and shortage(agent, name, ability):
                self._tell("Out of stamina")
            return False
        if ability.delivery == "block" and action in self._held:
            self._game.send(Block(self.own, name))
        elif ability.delivery == "dodge":  # The way that it is pushed, or else backwards.
            (x, y), (across, down) = agent.at, self._push
            self._game.send(Use(self.own, name, (x + across, y + down) if across or down else None))
        else:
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
