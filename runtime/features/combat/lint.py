"""Abilities that do nothing, or that a tree uses and its agent lacks."""

from collections.abc import Collection, Iterator

from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.projects.specs import AgentSpec
from runtime.features.combat.abilities import Ability, read_ability
from runtime.features.combat.archetype_fields import Combatant
from runtime.features.combat.weapons import abilities_of
from runtime.lint.base import Lint
from runtime.plugins.discovery import declared

# The fields by which an ability does something without striking.
_EFFECTS = ("noise", "landing_noise", *declared("ability_fields", "EFFECTS"))


class CombatLint(Lint):
    """The checks of abilities."""

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        library, names = self.project.library, self.project.library.names("abilities")
        for name in names:
            file = library.file("abilities", name)
            if (ability := read_ability(library, name, file, (), self.report)) and (doubt := _doubt(ability)):
                self.report.warn(file, library.place_in("abilities", name, doubt[0]), doubt[1])
            if ability and ability.aim == "passive" and ability.armour:
                place = library.place_in("abilities", name, ("armour_against",))
                for stranger in (own for own in ability.armour_against if own not in names):
                    self.report.warn(file, place, unknown("ability", stranger, names))
        for spec in specs:
            _lint_uses(spec, names, self.report)
            self._check_stamina(spec)

    def _check_stamina(self, spec: AgentSpec) -> None:
        stamina, library = Combatant.of(spec.archetype).stamina, self.project.library
        for name, ability in abilities_of(spec).items():
            if stamina and ability.stamina_cost > stamina.most:
                message = f"{_who(spec)} has at most {stamina.most:g} stamina, and so can never use it"
                place = library.place_in("abilities", name, ("stamina_cost",))
                self.report.warn(library.file("abilities", name), place, message)

    def made(self, kind: str) -> Iterator[str]:
        """An ability's noise goes by the ability's name, unless it is given a kind."""
        if kind == "noises":
            for name in self.project.library.names("abilities"):
                ability = read_ability(self.project.library, name, "", (), Report())
                yield ability.noise_kind if ability and ability.noise_kind else name


def _doubt(ability: Ability) -> tuple[Place, str] | None:
    if ability.aim == "passive":
        is_idle = not ability.armour and ability.visibility == 1
        return (("aim",), "a passive with no armour and a visibility of 1 does nothing") if is_idle else None
    if ability.is_defence:
        aim = "self" if ability.delivery == "block" else "point"
        if ability.aim != aim:
            return (
                "aim",
            ), f"a {ability.delivery} is used on no one else, so its aim should be {quoted(aim)}"
        is_idle = ability.delivery == "block" and not ability.block_angle
        return (("block_angle",), "it covers no angle, and so blocks nothing") if is_idle else None
    if ability.has_sights and not ability.is_weapon:
        return ("has_sights",), "only a weapon can have sights: a shot at an actor that does damage"
    strikes = ability.damage or ability.marks or ability.stagger or ability.knock_down
    if not strikes and not any(getattr(ability, field) for field in _EFFECTS):
        return (), "it has no damage, mark or noise, and so does nothing"
    if strikes and ability.aim == "point" and ability.delivery in ("direct", "lob") and not ability.blast:
        return ("blast",), "it is aimed at a point and has no blast, so it can hit no one"
    return None


def _lint_uses(spec: AgentSpec, known: Collection[str], report: Report) -> None:
    if spec.plan is None:
        return
    for part in spec.plan.parts.values():
        for param in (param for param in part.cls.params.values() if param.names == "abilities"):
            name = part.values.get(param.attribute, "")
            holds = part.cls.__name__ == "HoldBlock"
            if name in known and name not in abilities_of(spec):
                message = f"{_who(spec)} runs this node, but does not have the ability {quoted(name)}"
                report.warn(part.file, (*part.place, "params", param.name), message)
            elif holds and name in known and abilities_of(spec)[name].delivery != "block":
                report.warn(part.file, (*part.place, "params", param.name), f"{quoted(name)} is not a block")


def _who(spec: AgentSpec) -> str:
    return spec.lineage[-1] if spec.lineage else "an agent"
