"""Who is in a world, for whatever need be worked out again only when that changes."""

from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import Teams
from runtime.view.colours import WorldColours
from runtime.view.figures import team_colours


class Roster:
    """The bodies that are present, and their teams' colours. It lasts until someone comes or goes."""

    def __init__(self, world: Snapshot, colours: WorldColours, last: "Roster | None" = None) -> None:
        self._facts = _facts_of(world, colours)
        bodies = world.bodies.rows
        self.present, self.collides = bodies["present"].copy(), bodies["collides"].copy()
        self.is_whole = bool(self.present.all())  # No one has gone.
        self._teams_for: tuple[object, ...] = (world.loaded, world.teams, colours)
        is_alike = last is not None and last._teams_for == self._teams_for
        self.teams: Teams = last.teams if last and is_alike else team_colours(world, colours)

    def following(self, world: Snapshot, colours: WorldColours) -> "Roster":
        """Itself, if it still holds."""
        return self if self._facts == _facts_of(world, colours) else Roster(world, colours, self)


def _facts_of(world: Snapshot, colours: WorldColours) -> tuple[object, ...]:
    bodies, count = world.bodies, len(world.ids)
    columns = [bodies[name][:count].tobytes() for name in ("present", "collides", "side")]
    return world.loaded, world.ids, colours, columns
