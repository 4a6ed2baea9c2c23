"""Each agent's character sheet, in the present and the past."""

from msgspec import UNSET
from msgspec.structs import replace

from behaviours.projects.archetypes import BUILT_IN_LOOKS
from behaviours.projects.specs import AgentSpec
from runtime.features.combat.abilities import Ability
from runtime.features.combat.traits import Costs
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import augments, talents
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.archetype_fields import Creature, CreatureField
from runtime.features.rpg.character import Character
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.sheets import Affliction, Minion, Sheet
from runtime.features.rpg.stats import Stats, abilities_known, fitted, total_stats
from runtime.features.rpg.town_rules import town_of
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot

_ELITE_MIGHT = 1.4
_NO_ONE = Sheet()


class RpgTraits(Costs):
    """What the RPG's rules make of each agent. The first agent that is a `player` is the hero."""

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self.sheets: dict[str, Sheet] = {}
        self.afflictions: dict[str, dict[str, Affliction]] = {}
        self.minions: dict[str, Minion] = {}
        # What of a recorded game state the sheets follow from, and the agents that are fitted to that.
        self._build: object = None
        self._fitted: set[str] = set()

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return rules_of(project) is not None

    def adopt(self) -> None:
        rules = rules_of(self.world.project)
        assert rules is not None
        self.rules, self.town = rules, town_of(self.world.project)
        self._hero = next((own for own, spec in self.world.loaded.specs.items() if spec.archetype.player), "")
        specs = self.world.loaded.specs.items()
        self.townsfolk = [own for own, spec in specs if CreatureField.of(spec.archetype).townsperson]
        self._shaped: dict[tuple[int, tuple[str, ...]], tuple[AgentSpec, Stats, AgentSpec]] = {}
        self._totals: dict[object, Stats] = {}

    def follow_game_state(self) -> None:
        state = RpgState.of(self.world.game_state)
        build = (
            state.hero and replace(state.hero, experience=0, items_made=0, town=UNSET),
            state.monster_level,
        )
        if build != self._build:
            self._build, self._fitted = build, set()
        for own in self.world.agents.keys() - self._fitted:
            self._fitted.add(own)
            agent = self.world.agents[own]
            if spec := self.sheets[own].spec:
                self.fit(agent, spec)

    def drop(self) -> None:
        for column in ("mana", "max_mana", "statuses"):
            self.world.bodies.rows[column] = 0

    @property
    def hero(self) -> AgentView | None:
        return self.world.agents.get(self._hero)

    @property
    def character(self) -> Character:
        """Without its inventory, which is apart so that a recording need not note it with each change."""
        return RpgState.of(self.world.game_state).hero or Character()

    def sheet_of(self, own: str) -> Sheet:
        return self.sheets.get(own, _NO_ONE)

    def mana_of(self, agent: AgentView) -> float:
        return float(self.world.bodies["mana"][agent.row])

    def statuses_of(self, agent: AgentView) -> list[str]:
        """In the past too."""
        bits = int(self.world.bodies["statuses"][agent.row])
        return [name for index, name in enumerate(self.rules.statuses) if bits >> index & 1] if bits else []

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        """Sets all that follows from its spec, its statuses and, for the hero, its character."""
        character, options, minion = self.character, self.rules.options, self.minions.get(agent.id)
        creature, borne = (
            CreatureField.of(spec.archetype).creature or Creature(),
            tuple(self.afflictions.get(agent.id, ())),
        )
        sheet = self.sheets[agent.id] = Sheet(spec, creature)
        kept = {"mana": 1.0, "health": 1.0}
        if agent.id == self._hero:
            sheet.stats, agent.spec = self._shape(spec, borne, character)
            self._fit_hero(sheet, kept)
            toughness = 1.0
        else:
            if (key := (id(spec), borne)) not in self._shaped:
                self._shaped[key] = spec, *self._shape(spec, borne, None)
            _, sheet.stats, agent.spec = self._shaped[key]
            sheet.level = minion.level if minion else RpgState.of(self.world.game_state).monster_level
            is_foe = not (minion and minion.master == self._hero)
            toughness = (1 + options.growth * (sheet.level - 1)) * (minion.might if minion else 1)
            toughness *= getattr(options, character.difficulty, 1.0) if is_foe else 1
            sheet.might = toughness * (_ELITE_MIGHT if creature.rarity == "elite" else 1)
            toughness *= options.elite if creature.rarity == "elite" else 1
        agent.haste = max(0.05, sheet.stats.more("speed"))
        self.world.bodies.set(
            agent.row,
            max_health=max(1.0, (spec.archetype.health + sheet.stats["health"]) * toughness * kept["health"]),
            max_mana=max(0.0, sheet.stats["mana"] * kept["mana"]),
            mana_regen=sheet.stats["mana_regen"],
            health_regen=sheet.stats["health_regen"] * toughness,
            statuses=self._bits_of(borne) if borne else 0,
        )

    def lacking(self, agent: AgentView, ability: Ability) -> str:
        mana = self.mana_of(agent)
        return (
            f"it needs {Spell.of(ability).cost:g} mana, and has {int(mana)}"
            if mana < Spell.of(ability).cost
            else ""
        )

    def _shape(
        self, spec: AgentSpec, borne: tuple[str, ...], character: Character | None
    ) -> tuple[Stats, AgentSpec]:
        rules, kind = self.rules, spec.archetype
        beyond = [rules.statuses[name].stats for name in borne if name in rules.statuses]
        own = (CreatureField.of(kind).creature or Creature()).stats
        if character:
            stats = total_stats(rules, character, [*beyond, own])
        else:  # Each pack has specs of its own, and yet all rats have the same stats.
            if (key := (tuple(own.items()), borne)) not in self._totals:
                self._totals[key] = total_stats(rules, None, [*beyond, own])
            stats = self._totals[key]
        known = abilities_of(spec) | (abilities_known(rules, character) if character else {})
        if character:
            look = character.look if kind.look in BUILT_IN_LOOKS else None  # A game's own art comes first.
            kind = replace(kind, colour=character.colour or kind.colour, look=look or kind.look)
        abilities = {name: fitted(name, one, stats) for name, one in known.items()}
        return stats, replace(spec, archetype=kind, assets=spec.assets | {"abilities": abilities})

    def _fit_hero(self, sheet: Sheet, kept: dict[str, float]) -> None:
        character = self.character
        worn, known = character.equipped, talents.learned(self.rules, character)
        held = [worn[slot].weapon_class for slot in ("weapon", "off hand") if slot in worn]
        sheet.level, sheet.effects = (
            character.level,
            tuple(item.effect for item in worn.values() if item.effect),
        )
        sheet.augments = augments.placed(self.rules, character)
        sheet.gear = (
            *(f"{own}_damage" for own in dict.fromkeys(held) if own),
            *(["dual_wield_damage"] if len(held) > 1 else []),
        )
        for talent in (known[name] for name in character.sustained if name in known):
            kept[talent.resource] *= 1 - talent.reserves / 100

    def _bits_of(self, borne: tuple[str, ...]) -> int:
        return sum(1 << index for index, name in enumerate(self.rules.statuses) if name in borne)


TRAITS = (RpgTraits,)
