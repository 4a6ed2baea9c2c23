"""The colour and the size that an entity is drawn in."""

from collections import Counter

from runtime.snapshots.entities import EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours


def team_colours(world: Snapshot, colours: WorldColours) -> dict[str | None, str]:
    """The player's teams are blue; the others take a colour each, in the order they were placed.

    A team whose archetypes give one colour between them has that.
    """
    found: dict[str | None, str] = {None: colours.chosen}
    specs = (*world.loaded.specs.values(), *(agent.spec for agent in world.agents.values()))
    kinds = [spec.archetype for spec in specs]
    found |= {kind.team: colours.player for kind in kinds if kind.player}
    for index, team in enumerate(dict.fromkeys(kind.team for kind in kinds if kind.team not in found)):
        found[team] = colours.teams[index % len(colours.teams)]
    worn = {(kind.team, kind.colour) for kind in kinds if kind.colour}
    counts = Counter(team for team, _ in worn)
    return found | {team: colour for team, colour in worn if counts[team] == 1}


def pixel_radius(entity: EntityView, camera: Camera) -> float:
    return max(entity.radius * camera.scale, least_radius(camera))


def least_radius(camera: Camera) -> float:
    """In pixels. No body is so small that it cannot be seen or clicked."""
    return min(6.5, 1.5 + camera.scale / 2.6)
