"""A scenario's timed pokes and player input. Each is one of the world's commands."""

import msgspec

from behaviours.assets.fields import read_struct
from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.engine.clock import frames
from behaviours.trace.words import brief
from runtime.features.combat.commands import Reload, Use
from runtime.features.rpg.commands import SpawnItem
from runtime.project.project import Project
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.document import Timing, read_typed
from runtime.world.command import Command, built_in_commands
from runtime.world.commands import EditAssets, Jump, Remove, SetTiles, Spawn, WriteKey

INPUTS: dict[str, type[Command]] = {
    name: kind for name, kind in built_in_commands().items() if kind is not EditAssets
}
Cue = tuple[int, Command]


def inputs_for(project: Project) -> list[str]:
    """Those that can do something in it."""
    has_rpg = "rpg" in project.documents.get("project.json", {})
    return [name for name, kind in INPUTS.items() if has_rpg or kind.__module__ != SpawnItem.__module__]


def read_input(raw: object, file: str, place: Place, length: float, report: Report) -> Cue | None:
    """None after an error. What it names is checked by `input_faults`, once all who take part are known."""
    command = read_typed(raw, INPUTS, "input", file, place, report, also=("time",))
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
    if faults := [fault for field, name in named.items() for fault in company.agent_faults(field, name)]:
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
    elif "agent" in named and isinstance(ability := getattr(command, "ability", None), str):
        yield from company.ability_faults(named["agent"], ability)


def may_be_refused(command: Command, dead: set[str]) -> bool:
    """A player too presses a button while busy, or after a death. Any other refusal spoils the test."""
    named = {*agents_named(command).values(), getattr(command, "entity", None)}
    return isinstance(command, Use | Reload | Jump) or not dead.isdisjoint(named)


def input_words(command: Command) -> str:
    """Its fields that are not at their defaults."""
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
