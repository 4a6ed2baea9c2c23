"""Routines that nothing follows, that name what is not there, or whose clock stands still."""

from collections.abc import Collection, Iterator

from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.projects.specs import AgentSpec, origin
from levels.level import Level
from runtime.features.routines.archetype_fields import Entry, Timetable
from runtime.features.routines.clock import CLOCK
from runtime.features.routines.loading import follows_routine
from runtime.features.things.loading import PlacedThing, read_things
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel, SpecBuilder


class RoutineLint(Lint):
    """The checks of each placed agent's routine, against its level."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level, report = loaded.level, self.report
        plans = {id(one.plan): one.plan for one in loaded.specs.values() if one.plan}
        if level.daylight is None and any(map(_goes_by_the_hour, plans.values())):
            message = "its agents go by the hour, but it has no day and night, so it is always 12:00"
            report.warn(level.file, ("daylight",), message)
        timed = {own: spec for own, spec in loaded.specs.items() if Timetable.of(spec.archetype).routine}
        things = read_things(self.project, level, (), Report()).placed if timed else {}
        builder = SpecBuilder(self.project, Report())
        for own, spec in timed.items():
            agent = level.agents[own]
            inherited = builder.layers(name, "", ()) if (name := agent.placement.archetype) else None
            file, place = origin([*(inherited or ()), (level.file, agent.place, agent.overrides)], "routine")
            if not (spec.plan and any(follows_routine(part) for part in spec.plan.parts.values())):
                report.warn(level.file, agent.place, f"{own} has a routine, but no FollowRoutine in its tree")
            where = "" if file == level.file else f" (in {level.file})"
            for index, entry in enumerate(Timetable.of(spec.archetype).routine):
                for field, fault in _faults(entry, level, things, agent.placement.patrol):
                    report.warn(file, (*place, index, field), fault + where)

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        levels = (self.project.level(name, Report()) for name in self.project.library.names("levels"))
        parts = [part for plan in plans for part in plan.parts.values() if _names_a_patrol(part)]
        known = {name for level in levels if level for name in level.patrols} if parts else set()
        follow = (part for plan in plans for part in plan.parts.values() if follows_routine(part))
        entries = {(part.file, part.place) for part in follow}  # Those are checked against their levels.
        for part in (part for part in parts if (part.file, part.place) not in entries):
            if (name := part.values.get("patrol")) and name not in known:
                self.report.warn(part.file, (*part.place, "params", "patrol"), unknown("patrol", name, known))


def _goes_by_the_hour(plan: TreePlan) -> bool:
    """A node that has no routine to follow does not."""
    parts = plan.parts.values()
    return any(part.children if follows_routine(part) else CLOCK.label in part.uses for part in parts)


def _names_a_patrol(part: PartPlan) -> bool:
    return "patrol" in part.cls.params and part.cls.params["patrol"].among == "patrols"


def _faults(
    entry: Entry, level: Level, things: dict[str, PlacedThing], own_patrol: str | None
) -> Iterator[tuple[str, str]]:
    if entry.do == "go" and entry.to and entry.to not in level.things and entry.to not in level.agents:
        yield "to", unknown("entity", entry.to, [*level.things, *level.agents])
    if entry.do == "patrol" and (name := entry.patrol or own_patrol) not in level.patrols:
        yield (
            "patrol",
            unknown("patrol", name, level.patrols) if name else "the agent has no patrol of its own",
        )
    if entry.do != "use":
        return
    if entry.thing:
        field, fitting = "thing", [things[entry.thing]] if entry.thing in things else []
        missing = unknown("usable thing", entry.thing, things)
    else:
        fitting = [one for one in things.values() if entry.tag in ("", *one.kind.tags, *one.placement.tags)]
        field, missing = "tag", f"no usable thing is tagged {entry.tag}" if entry.tag else "nothing is usable"
    uses = [use for one in fitting for use in one.kind.uses.values()]
    meant = [use for use in uses if entry.use in ("", use.name)]
    if not fitting:
        yield field, missing
    elif entry.use and not meant:
        yield "use", unknown("use", entry.use, (use.name for use in uses))
    elif all(use.fields.who == "players" for use in meant):
        yield "use", f"{quoted(entry.use)} is only for players" if entry.use else "it has no use for agents"
