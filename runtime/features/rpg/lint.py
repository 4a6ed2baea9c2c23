"""What the RPG's tables name in the rest of a project, and the other way round."""

from collections.abc import Collection, Iterator

from behaviours.assets.problems import Report, unknown
from behaviours.projects.specs import AgentSpec
from levels.level import Level
from runtime.features.combat.abilities import read_ability
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg import augments, talents, town_lint, uniques
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.character import ATTACK, FLASKS
from runtime.features.rpg.options import MASTER
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.rules import Rules, rules_of
from runtime.features.rpg.town_rows import QUESTS, WARES
from runtime.features.rpg.town_rules import town_of
from runtime.lint.base import KnownNames, Lint
from runtime.names.naming import as_object
from runtime.project import settings

_AUGMENT_EFFECTS = (
    "becomes",
    "more",
    "bounces",
    "pellets",
    "area",
    "reach",
    "cost",
    "cooldown",
    "leech",
    "status",
)


class RpgLint(Lint):
    """The checks of the RPG's options, spells, creatures, talents and uniques."""

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        library, rules = self.project.library, rules_of(self.project, self.report)
        options = RpgField.of(self.project.settings(Report())).rpg
        for name in library.names("abilities"):
            self._check_spell(name, rules, is_rpg=options is not None)
        if options and options.depths:
            library.follow("levels", options.depths, settings.FILE, ("rpg", "depths"), self.report)
        if rules:
            self._check_creatures(rules)
            self._check_talents(rules)
            self._check_augments(rules)
            self._check_uniques(rules)

    def keys_written(self, specs: Collection[AgentSpec]) -> Iterator[str]:
        if any(Spell.of(ability).summons for spec in specs for ability in abilities_of(spec).values()):
            yield MASTER

    def known_names(self, levels: Collection[Level] | None) -> Iterator[KnownNames]:
        if rules := rules_of(self.project, Report()):
            yield KnownNames("abilities", "ability", (ATTACK, *FLASKS))
            yield KnownNames("statuses", "status", rules.statuses)
            yield KnownNames("talents", "talent", rules.talents)
            yield KnownNames("items", "item", rules.items)
            yield KnownNames("stats", "stat", rules.stats)

    def _check_spell(self, name: str, rules: Rules | None, is_rpg: bool) -> None:
        library, file = self.project.library, self.project.library.file("abilities", name)
        if (ability := read_ability(library, name, file, (), Report())) is None:
            return
        spell, given = Spell.of(ability), set(library.document("abilities", name) or ())
        if not is_rpg and (used := given.intersection(Spell.__struct_fields__)):
            message = f'{min(used)} means nothing unless project.json has "rpg"'
            self.report.warn(file, library.place_in("abilities", name, (min(used),)), message)
        if spell.summons:
            place = library.place_in("abilities", name, ("summons",))
            library.follow("archetypes", spell.summons, file, place, self.report)
        if rules and spell.status and spell.status not in rules.statuses:
            self.report.error(file, ("status",), unknown("status", spell.status, rules.statuses))

    def _check_creatures(self, rules: Rules) -> None:
        for name in self.project.library.names("archetypes"):
            file = self.project.library.file("archetypes", name)
            creature = as_object(self.project.documents.get(file, {}).get("creature"))
            for stat in as_object(creature.get("stats")):
                if stat not in rules.stats:
                    self.report.error(file, ("creature", "stats", stat), unknown("stat", stat, rules.stats))

    def _check_talents(self, rules: Rules) -> None:
        every_rank = {name: len(ranks) for name, ranks in rules.talents.items()}
        for name in every_rank:
            if talents.points_lacking(rules, every_rank, name):
                message = f"{name} can never be learned: the tiers below it have too few ranks"
                self.report.warn(self.project.library.table_file("talents"), (), message)

    def _check_augments(self, rules: Rules) -> None:
        spells = {
            row.spell: rules.spell(row.spell)
            for row in rules.items.values()
            if row.type == "weapon" and row.spell
        }
        firsts = {name: ranks[0] for name, ranks in rules.talents.items()}
        spells |= {row.spell: rules.spell(row.spell) for row in firsts.values() if row.kind == "active"}
        for name, row in firsts.items():
            if row.kind != "augment":
                continue
            if not (row.stats or any(getattr(row, field) for field in _AUGMENT_EFFECTS)):
                self._warn_of("talents", name, "kind", f"{name} is an augment that changes nothing")
            if not augments.is_movable(row):
                continue
            if all(augments.why_unsuited(rules, name, own, one, {}) for own, one in spells.items()):
                self._warn_of("talents", name, "needs", f"{name} suits no spell that a hero can have")
            elif reason := row.spell and augments.why_unsuited(
                rules, name, row.spell, rules.spell(row.spell), {}
            ):
                self._warn_of("talents", name, "spell", f"{name} does not suit {row.spell}: {reason}")

    def _check_uniques(self, rules: Rules) -> None:
        for name, row in rules.items.items():
            if not row.unique or row.type == "consumable":
                continue
            if (count := len(row.stats | row.rolls)) not in uniques.STAT_COUNTS:
                message = f"a unique should have 7 or 8 stats, with its rolls; {name} has {count}"
                self._warn_of("items", name, "stats", message)
            if not row.rolls:
                message = f"{name} has no rolls, so it does not gain levels with its bearer"
                self._warn_of("items", name, "rolls", message)

    def _warn_of(self, table: str, name: str, field: str, message: str) -> None:
        library = self.project.library
        place = library.entries(table, Report())[name].place_of(field)
        self.report.warn(library.table_file(table), place, message)


class TownLint(Lint):
    """The checks that the town's quests can be finished, and that its wares and dialogue can be had."""

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        rules, town = rules_of(self.project), town_of(self.project, self.report)
        if rules and town:
            town_lint.check_rows(self.project, rules, town, specs, self.report)
        elif (fields := RpgField.of(self.project.settings(Report()))).town and not fields.rpg:
            self.report.warn(settings.FILE, ("town",), 'town means nothing unless project.json has "rpg"')

    def known_names(self, levels: Collection[Level] | None) -> Iterator[KnownNames]:
        if town := town_of(self.project):
            yield KnownNames(QUESTS, "quest", town.quests)
            yield KnownNames(WARES, "ware", town.wares)
