"""What a new part of a scenario starts as: something that is valid, where the project allows."""

from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.ids import NewIds
from behaviours.assets.library import asset_name
from behaviours.keys.types import Point
from runtime.debugging.outline import own_id
from runtime.project.project import Project
from runtime.scenarios.company import Company
from runtime.scenarios.fact_types import fact_types
from runtime.scenarios.facts import Fact
from runtime.scenarios.inputs import input_types
from runtime.scenarios.part_facts import PartFact
from runtime.scenarios.support import supports


def likely_agent(company: Company, watched: str | None, player: bool = False) -> str:
    def rank(own: str) -> tuple[bool, bool, bool]:
        spec = company.specs[own]
        return spec.archetype.player != player, own != watched, spec.plan is None

    return min(company.specs, key=rank, default="")


def free_spot(company: Company, near: Point | None = None) -> list[float]:
    """The middle of the open tile nearest to a point, or to the level's middle."""
    grid = company.level.grid
    x, y = near or (grid.columns / 2, grid.rows / 2)
    rows, columns = (~grid.solid).nonzero()
    if not len(rows):
        return [x, y]
    best = int(((columns + 0.5 - x) ** 2 + (rows + 0.5 - y) ** 2).argmin())
    return [int(columns[best]) + 0.5, int(rows[best]) + 0.5]


def new_agent(project: Project, company: Company) -> Document:
    kind = next(iter(project.library.names("archetypes")), None)
    taken, grid = {*company.entities, *company.level.agents}, company.level.grid
    own = NewIds(taken).like("agent")
    near = grid.columns / 2 + 2 * (len(company.specs) % 4) - 3, grid.rows / 2
    return {"id": own, **({"archetype": kind} if kind else {}), "at": free_spot(company, near)}


def offered_facts(company: Company) -> dict[str, type[Fact]]:
    return {name: kind for name, kind in fact_types(company.project).items() if kind.applies_to(company)}


def new_fact(kind: str, company: Company, agent: str) -> Document:
    struct, nodes = fact_types(company.project)[kind], []
    if issubclass(struct, PartFact):
        agent = next((own for own in (agent, *company.specs) if struct.choices(company, own)), agent)
        nodes = struct.choices(company, agent)
    usual = _usual(company, kind, agent)
    node = nodes[min(1, len(nodes) - 1)] if nodes else None
    usual |= {"tree": asset_name(node.file), "node": own_id(node.address)} if node else {}
    usual |= {"zone": next(iter(company.level.zones), "")}
    usual |= {"to": next((own for own in company.entities if own != agent), usual["point"])}
    return _filled(kind, struct, usual)


def new_input(kind: str, project: Project, company: Company, watched: str | None) -> Document:
    command = input_types(project)[kind]
    agent = likely_agent(company, watched, player=command.is_input)
    if command in project.code.classes:  # Its other fields mean what the project likes.
        return _filled(kind, command, {"agent": agent, "point": free_spot(company)})
    usual = _usual(company, kind, agent)
    spec, (x, y) = company.keys_of(agent).get(usual["key"]), usual["point"]
    usual = {"value": msgspec.to_builtins(spec.default) if spec else None} | usual | {"entity": agent}
    usual |= {"direction": [1, 0], "degrees": 0, "gait": "crouch", "kind": "move"}
    usual |= {"fields": new_agent(project, company), "tiles": [[int(x), int(y), "#"]]}
    made = _filled(kind, command, usual)
    return made | {"point": usual["point"]} if made.get("kind") == "move" else made


def _usual(company: Company, kind: str, agent: str) -> dict[str, Any]:
    usual = {"agent": agent, "key": next(iter(company.keys_of(agent)), ""), "point": free_spot(company)}
    for support in supports():
        usual |= support.examples(company, kind, agent)
    return usual


def _filled(kind: str, struct: type[msgspec.Struct], usual: dict[str, Any]) -> Document:
    made = {"type": kind}
    for field in (field for field in msgspec.structs.fields(struct) if field.required):
        made[field.name] = usual.get(field.name, field.type() if field.type in (bool, int, float) else "")
    return made
