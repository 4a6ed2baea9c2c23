"""What an RPG's rules make of the watched agent: its level, mana, statuses, cooldowns and stats."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QWidget

from behaviours.trace.words import seconds
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.features.rpg.archetype_fields import Creature, CreatureField
from runtime.features.rpg.stats import total_stats
from runtime.features.rpg.traits import RpgTraits
from runtime.snapshots.entities import AgentView
from studio.debugger.refreshing import Refresher
from studio.look.table import Cell, Table
from studio.look.widgets import column
from studio.panels.context import Context

_UNRECORDED = "not recorded"


class CreaturePanel(QWidget):
    """The panel that shows the watched agent's level, statuses and stats in an RPG."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.table: Table[Sequence[Cell]] = Table(
            context.look, {"what": 0, "value": 118}, tuple, "Click a creature to see its stats."
        )
        column(self, self.table)
        Refresher(self, context, self.refresh, 100)

    def refresh(self) -> None:
        agent = self._context.agent
        self.table.show_items(
            list(rows_of(RpgTraits.of(agent.world), agent)) if agent and RpgTraits.find(agent.world) else []
        )


def rows_of(rpg: RpgTraits, agent: AgentView) -> Iterator[tuple[Cell, Cell]]:
    """All from what a recording holds, except where it says otherwise."""
    world, creature, borne = (
        agent.world,
        CreatureField.of(agent.spec.archetype).creature or Creature(),
        rpg.statuses_of(agent),
    )
    is_hero, is_past = agent is rpg.hero, isinstance(world, RecordedSnapshot)
    # The hero's minions keep the level that the hero had when it summoned them.
    could_be_minion = not isinstance(agent.source, str) and not is_hero
    is_lost = is_past and could_be_minion and not (rpg.hero and rpg.hero.is_hostile_to(agent.id))
    yield _row("level", _UNRECORDED if is_lost else str(rpg.sheet_of(agent.id).level))
    rarity = f"{creature.rarity}, undead" if creature.undead else creature.rarity
    yield _row("rarity", "hero" if is_hero else rarity)
    yield _row("health", f"{agent.health:.0f} of {agent.max_health:.0f}")
    yield _row("mana", f"{rpg.mana_of(agent):.0f} of {world.bodies['max_mana'][agent.row]:.0f}")
    for name in borne:
        status, one = rpg.rules.statuses[name], rpg.afflictions.get(agent.id, {}).get(name)
        left = f"end {_UNRECORDED}"
        if one:
            left = "held" if one.until is None else seconds(one.until - world.frame)
        yield _row(name, left, "failure" if status.harmful else "success", status.icon)
    for name, ability in abilities_of(agent.spec).items():
        wait = supply_of(agent, name).ready - world.frame
        state = "needs mana" if rpg.lacking(agent, ability) else "ready"
        if wait > 0:
            state = f"in {seconds(wait)}"
        yield _row(name, state, "dim" if state == "ready" else "running", ability.icon)
        for own, talent in rpg.sheet_of(agent.id).augments.get(name, {}).items():
            yield _row(own, f"on {name}", "dim", talent.icon)
    beyond = [*(rpg.rules.statuses[name].stats for name in borne), creature.stats]
    stats = total_stats(rpg.rules, rpg.character if is_hero else None, beyond)
    for name, row in rpg.rules.stats.items():
        if stats[name] and name not in ("health", "mana"):
            yield _row(name, f"{round(stats[name], 2):g}{'%' * row.percent}")


def _row(name: str, value: str, tone: str = "text", icon: str = "") -> tuple[Cell, Cell]:
    return Cell(name, icon=(icon, tone) if icon else None), Cell(value, tone, is_figure=True)
