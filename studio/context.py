"""What every panel is given."""

from dataclasses import dataclass

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.trees.document import part_ids
from runtime.world.entities import Agent
from studio.documents.selection import Selection, Subject
from studio.documents.workspace import Workspace
from studio.look.theme import Look
from studio.running.session import Session


@dataclass(frozen=True)
class Context:
    workspace: Workspace
    session: Session
    selection: Selection
    look: Look

    @property
    def agent(self) -> Agent | None:
        """The agent being watched, if it is in the world."""
        world, own_id = self.session.world, self.selection.agent
        return world.agents.get(own_id) if world and own_id else None

    def open(self, file: str) -> None:
        """Selects an asset. A level starts running, unless it already is."""
        world = self.session.world
        if file.startswith("levels/") and not (world and world.level.file == file):
            self.session.open_level(asset_name(file))
        self.selection.inspect(Subject(file))

    def go_to(self, file: str, place: Place) -> None:
        """Selects the node, agent or waypoint at a place in a file, or else the file."""
        self.open(file)
        if file.startswith("trees/"):
            ids = part_ids(self.workspace.document(file))
            nearest = (ids[place[:length]] for length in range(len(place), 0, -1) if place[:length] in ids)
            self.selection.inspect(Subject(file, part=next(nearest, "")))
        elif len(place) >= (
            length := {"agents": 2, "things": 2, "zones": 2, "patrols": 4}.get(
                str(place[:1] and place[0]), 99
            )
        ):
            self.selection.inspect(Subject(file, place[:length]))

    def pick(self, agent: Agent) -> None:
        """Watches an agent, and shows its placement in the inspector."""
        self.selection.watch(agent.id)
        placed = agent.placed
        self.selection.inspect(Subject(agent.world.level.file, placed.place) if placed else None)
