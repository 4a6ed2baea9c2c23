"""What every panel is given."""

from dataclasses import dataclass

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

    def pick(self, agent: Agent) -> None:
        """Watches an agent, and shows its placement in the inspector."""
        self.selection.watch(agent.id)
        level = agent.world.level
        placed = level.agents.get(agent.source) if isinstance(agent.source, str) else None
        self.selection.inspect(Subject(level.file, placed.place) if placed else None)
