"""A scenario's timed pokes and player input. Each is one of the world's commands."""

from functools import lru_cache, reduce
from operator import or_
from typing import Any

import msgspec

from behaviours.assets.added_fields import with_fields
from behaviours.assets.fields import read_struct
from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.engine.clock import frames
from behaviours.trace.words import brief
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.document import ScenarioFile, Timing, read_typed
from runtime.scenarios.edits import KeptEdit
from runtime.scenarios.support import supports
from runtime.world.command import Command, command_types
from runtime.world.commands import EditAssets, Jump, Remove, SetTiles, Spawn, WriteKey

Cue = tuple[int, Command]


def input_types(project: Project) -> dict[str, type[Command]]:
    """By the name that files use."""
    return {name: kind for name, kind in command_types(project).items() if kind is not EditAssets}


def stored_types(project: Project) -> dict[str, type[Command]]:
    """Those, and the edit that only keeping a run makes."""
    return input_types(project) | {EditAssets.__name__: KeptEdit}


def inputs_for(project: Project) -> list[str]:
    """Those that can do something in it."""
    kinds = input_types(project).items()
    return [name for name, kind in kinds if not any(one.is_switched_off(project, kind) for one in supports())]


def inputs_among(company: Company) -> list[str]:
    """Those that can do something in a scenario's level."""
    kinds = input_types(company.project)
    usable = inputs_for(company.project)
    return [name for name in usable if not any(one.has_no_use(company, kinds[name]) for one in supports())]


def file_struct(project: Project) -> type[ScenarioFile]:
    """For the schema, which describes each input if the project has commands of its own."""
    return _struct_of(tuple(stored_types(project).values())) if project.own(Command) else ScenarioFile


@lru_cache(16)  # What is worked out from a struct is kept by its class, so each file must not have a new one.
def _struct_of(commands: tuple[type[Command], ...]) -> type[ScenarioFile]:
    timing = [(field.name, field.type, field.default) for field in msgspec.structs.fields(Timing)]
    inputs: Any = reduce(or_, (with_fields(kind, timing) for kind in commands))
    return with_fields(ScenarioFile, [("inputs", list[inputs], [])])


def read_input(
    raw: object, project: Project, file: str, place: Place, length: float, report: Report
) -> Cue | None:
    """None after an error. What it names is checked by `input_faults`, once all who take part are known."""
    note = project.library.note_on_unknown_types
    command = read_typed(raw, stored_types(project), "input", file, place, report, ("time",), note)
    if command is None or not isinstance(raw, dict):
        return None
    timing = read_struct(raw, Timing, file, place, report, also=raw)
    if timing and frames(timing.time) >= frames(length):
        report.error(file, (*place, "time"), f"the scenario has ended by then: it runs for {length:g} s")
    return (frames(timing.time), command) if timing else None


def agents_named(command: Command) -> dict[str, str]:
    """By field."""
    names = {field: getattr(command, field, None) for field in ("agent", "target")}
    return {field: name for field, name in names.items() if isinstance(name, str)}


def input_faults(command: Command, company: Company) -> Faults:
    named, grid = agents_named(command), company.level.grid
    if type(command) in company.project.code.classes:  # Its other fields mean what the project likes.
        if command.agent_id:
            yield from company.agent_faults("agent", command.agent_id)
    elif faults := [fault for field, name in named.items() for fault in company.agent_faults(field, name)]:
        yield from faults
    elif isinstance(command, Remove):
        yield from company.entity_faults("entity", command.entity)
    elif isinstance(command, WriteKey):
        keys = {label: spec for label, spec in company.keys_of(command.agent).items() if spec.is_declared}
        if command.key in keys:
            yield from company.value_faults(keys[command.key], command.value)
        else:
            yield "key", unknown(f"key of {command.agent}", command.key, keys)
    elif isinstance(command, SetTiles):
        for column, row, symbol in command.tiles:
            if not grid.holds(column, row):
                yield "tiles", f"the tile ({column}, {row}) is {grid.blocker(column, row)}"
            elif symbol not in grid.legend:
                yield "tiles", f"unknown tile {quoted(symbol)}"
    else:
        yield from (fault for one in supports() for fault in one.input_faults(command, company))


def may_be_refused(command: Command, dead: set[str]) -> bool:
    """A player too presses a button while busy, or after a death. Any other refusal spoils the test."""
    named = [command.entity] if isinstance(command, Remove) else agents_named(command).values()
    is_refusable = isinstance(command, Jump) or any(isinstance(command, one.refusable) for one in supports())
    return is_refusable or not dead.isdisjoint(named)


def input_words(command: Command) -> str:
    """Its fields that are not at their defaults."""
    if isinstance(command, KeptEdit):
        return ", ".join(dict.fromkeys(old.file for old in command.before))
    if isinstance(command, EditAssets):
        return ", ".join(command.documents)
    if isinstance(command, Spawn):
        return " ".join(
            brief(command.fields[name]) for name in ("id", "archetype", "at") if name in command.fields
        )
    values = ((field, getattr(command, field.name)) for field in msgspec.structs.fields(command))
    return " · ".join(
        brief(value) if field.required or isinstance(value, str | tuple) else f"{field.name} {brief(value)}"
        for field, value in values
        if value != field.default
    )
