"""Kinds of thing with errors, things that are badly placed, and uses that no thing has."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property

from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.plan import TreePlan
from behaviours.keys.declarations import describe
from behaviours.projects.specs import AgentSpec
from levels.level import Level
from runtime.features.things.assets import THING
from runtime.features.things.compiling import ITSELF, CompiledKind, kind_named, place_of
from runtime.features.things.loading import read_things
from runtime.features.things.rules import place_of_slot
from runtime.lint.applying import idle_fields
from runtime.lint.base import KnownNames, Lint
from runtime.names.finding import world_key_names
from runtime.names.naming import values_at
from runtime.project import settings
from runtime.project.asset_kinds import LEVEL
from runtime.project.loading import LoadedLevel


class ThingLint(Lint):
    """The checks of kinds of thing, and of those that levels place."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level, tiles = loaded.level, dict[tuple[int, int], str]()
        self._check_wires(level)
        placed = read_things(self.project, level, (), Report()).placed
        for index, thing in enumerate(map(placed.get, level.things)):
            if thing is None:
                continue
            place, blocked = ("things", index, "at"), thing.tiles if thing.kind.fields.blocks else ()
            if any(level.grid.solid[row, column] for column, row in blocked):
                self.report.warn(
                    level.file, place, "it is in a solid tile, which blocks the way whatever its state"
                )
            elif others := {tiles.setdefault(tile, thing.id) for tile in blocked} - {thing.id}:
                self.report.warn(level.file, place, f"{min(others)} blocks this tile too; move one of them")
            if thing.placement.worth and not any(use.gives for use in thing.kind.fields.uses.values()):
                self.report.warn(level.file, place, "it has a worth, but none of its uses gives anything")
            for use in thing.kind.uses.values():
                stands = (place_of_slot(thing, use, slot) for slot in range(len(use.fields.slots)))
                if blocker := next(filter(None, (level.grid.blocker(*one[0]) for one in stands if one)), ""):
                    self.report.warn(level.file, place, f"a slot of its use {quoted(use.name)} is {blocker}")

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        tags = sorted({tag for spec in specs for tag in spec.archetype.tags})
        for kind in self._kinds(self.report):
            self._check_user_keys(kind, specs)
            for name, use in kind.fields.uses.items():
                for tag in () if self.report.errors else sorted(set(use.user_tags).difference(tags)):
                    message = f"no agent has it: {unknown('tag', tag, tags)}"
                    self.report.warn(*place_of(kind, "uses", name, "user_tags"), message)
                for field, message in idle_fields(use):
                    self.report.warn(*place_of(kind, "uses", name, field), message)
                if use.tree:
                    self.project.library.follow(
                        "trees", use.tree, *place_of(kind, "uses", name, "tree"), self.report
                    )
                if use.tree and use.who == "players":
                    message = "a player cannot run a tree, so it is never offered this use"
                    self.report.warn(*place_of(kind, "uses", name, "tree"), message)
                if use.tree and use.clears_the_way:
                    message = "a walker who opens it on its way does not run the tree"
                    self.report.warn(*place_of(kind, "uses", name, "tree"), message)
                if use.clears_the_way and not (kind.fields.blocks and kind.fields.blocks.movement):
                    self.report.warn(
                        *place_of(kind, "uses", name, "clears_the_way"), "the thing never blocks the way"
                    )

    def _check_user_keys(self, kind: CompiledKind, specs: Collection[AgentSpec]) -> None:
        """A use passes over an agent's key that is missing or of another type, so nothing in play tells."""
        plans = dict.fromkeys(spec.plan for spec in specs if spec.plan)
        for name, key in kind.user_keys.items():
            if key.scope != "agent" or not plans or self.report.errors:  # A tree with errors may have it.
                continue
            found = [plan.keys[name] for plan in plans if name in plan.keys]
            if not found:
                known = (label for plan in plans for label, one in plan.keys.items() if one.is_declared)
                message = f"no agent's tree has it: {unknown('key', name, known)}"
                self.report.warn(*place_of(kind, "user_keys", name), message)
            elif all(one.kind != key.kind for one in found):
                message = f"it is {key.type} here, but {describe(found[0])} in trees, so no use reaches it"
                self.report.warn(*place_of(kind, "user_keys", name), message)

    def _check_wires(self, level: Level) -> None:
        """A world key that only one wire knows of is most likely misspelt."""
        ends = [
            (("things", index, "wires", number, "other_key"), wire.other_key)
            for index, thing in enumerate(level.things.values())
            for number, wire in enumerate(thing.wires)
            if not wire.thing
        ]
        if not ends:
            return
        counts, declared = Counter(name for _, name in ends), sorted(world_key_names(self.project))
        # Missions and a campaign read a wire's key without declaring it.
        readers = str([level.document.get("missions"), self.project.documents.get(settings.FILE)])
        for place, name in ends:
            if counts[name] == 1 and name not in declared and name not in readers:
                known = [*declared, *(other for other in counts if other != name)]
                self.report.warn(
                    level.file, place, f"nothing else uses it: {unknown('world key', name, known)}"
                )

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        uses = sorted(set(self.made("uses")))
        for part in (part for plan in plans for part in plan.parts.values()):
            param = part.cls.params.get("use")
            if param and param.among == "uses" and (name := part.values.get("use")) and name not in uses:
                self.report.warn(
                    part.file, (*part.place, "params", "use"), unknown("use of a thing", name, uses)
                )
            if param and param.among == "uses" and (tag := part.values.get("tag")) and tag not in self._tags:
                message = f"no usable thing has it: {unknown('tag', tag, self._tags)}"
                self.report.warn(part.file, (*part.place, "params", "tag"), message)

    def known_names(self, levels: Collection[Level] | None) -> Iterator[KnownNames]:
        keys = [key for kind in self._kinds(Report()) for key in kind.keys]
        yield KnownNames("thing_keys", "key of a thing", keys, "warning")

    def keys_written(self, specs: Collection[AgentSpec]) -> Iterator[str]:
        for use in (use for kind in self._kinds(Report()) for use in kind.uses.values()):
            yield from (
                label for script in (use.effects, use.on_leaving) if script for label in script.writes
            )
        for plan in {spec.plan for spec in specs if spec.plan and spec.plan.asked}:
            runs = (one for part in plan.parts.values() if part.cls.kind == "task" for one in part.children)
            given = (root.scope.get(ITSELF.label) for run in runs for root in run.children)
            yield from (key.label for key in given if key)
        for file, level in self.project.documents.items():
            for _, wire in values_at(level, ("things", "*", "wires", "*")) if LEVEL.holds(file) else ():
                if isinstance(wire, dict) and not wire.get("thing") and wire.get("direction") != "follows":
                    yield str(wire.get("other_key"))

    def made(self, kind: str) -> Iterator[str]:
        for own in self._kinds(Report()) if kind in ("uses", "noises") else ():
            for name, use in own.fields.uses.items():
                if kind == "uses" or use.noise:
                    yield name if kind == "uses" else use.noise_kind

    def items_in(self, level: Level) -> Iterator[str]:
        for thing in read_things(self.project, level, (), Report()).placed.values():
            for key in {use.gives for use in thing.kind.fields.uses.values() if use.gives}:
                yield thing.keys[key].default

    @cached_property
    def _tags(self) -> list[str]:
        """From the raw files, since one with errors may have any."""
        paths = ("tags", "*"), ("things", "*", "tags", "*")
        files = (
            one for file, one in self.project.documents.items() if THING.holds(file) or LEVEL.holds(file)
        )
        return sorted({str(tag) for one in files for path in paths for _, tag in values_at(one, path)})

    def _kinds(self, report: Report) -> list[CompiledKind]:
        names = self.project.library.names(THING.folder)
        return list(filter(None, (kind_named(self.project, name, report) for name in names)))
