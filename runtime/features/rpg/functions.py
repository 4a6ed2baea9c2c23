"""The functions of expressions that ask about the RPG."""

from behaviours.expressions.functions import expression_function
from behaviours.keys.types import Actor
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import quests
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.traits import RpgTraits
from runtime.snapshots.entities import AgentView


@expression_function
def cost_of(agent: AgentView, ability: str) -> float | None:
    """The mana that one of its abilities takes."""
    found = abilities_of(agent.spec).get(ability)
    return float(Spell.of(found).cost) if found else None


@expression_function
def mana(agent: AgentView, actor: Actor) -> float | None:
    """Its mana, in an RPG."""
    found = agent.world.agents.get(actor)
    return float(agent.world.bodies["mana"][found.row]) if found else None


@expression_function
def has_status(agent: AgentView, actor: Actor, status: str) -> bool | None:
    """Whether it bears that status."""
    rpg, found = RpgTraits.find(agent.world), agent.world.agents.get(actor)
    return status in rpg.statuses_of(found) if rpg and found else None


@expression_function
def minions(agent: AgentView) -> int:
    """How many that this agent has summoned are left."""
    rpg = RpgTraits.find(agent.world)
    return sum(minion.master == agent.id for minion in rpg.minions.values()) if rpg else 0


@expression_function
def quest_state(agent: AgentView, quest: str) -> str | None:
    """How a quest of the town's stands: 'locked', 'offered', 'active', 'ready' or 'done'."""
    rpg = RpgTraits.find(agent.world)
    if rpg and rpg.town and quest in rpg.town.quests:
        return quests.state_of(rpg.town, rpg.character, quest)
    return None


@expression_function
def quest_news(agent: AgentView) -> str:
    """Of the quests that this agent gives, the first that any is: 'ready', 'offered' or 'active'; or ''."""
    rpg = RpgTraits.find(agent.world)
    return quests.news_of(rpg.town, rpg.character, agent.spec) if rpg and rpg.town else ""


@expression_function
def deepest_floor(agent: AgentView) -> int | None:
    """The deepest floor that the hero of an RPG has reached."""
    rpg = RpgTraits.find(agent.world)
    return rpg.character.deepest if rpg else None
