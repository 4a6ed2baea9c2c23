"""Every agent, with what it is doing."""

from PySide6.QtWidgets import QLineEdit, QWidget

from runtime.snapshots.entities import AgentView
from studio.debugger.refreshing import Refresher
from studio.look.table import Cell, Table
from studio.look.widgets import column, strip
from studio.panels.context import Context


class AgentsPanel(QWidget):
    """The panel that lists every agent, with what it is doing."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.search = QLineEdit(placeholderText="Filter by name, kind, team or task", clearButtonEnabled=True)
        self.table: Table[str] = Table(context.look, {"agent": 96, "doing": 0}, self._cells)
        controls = strip(self.search)
        column(self, controls, self.table)
        self.search.textChanged.connect(Refresher(self, context, self.refresh, 250).now)
        self.table.chosen.connect(self._pick)

    def refresh(self) -> None:
        world, words = self._context.session.snapshot, self.search.text().casefold().split()
        agents = world.agents.values() if world else ()
        found = [agent.id for agent in agents if not words or _matches(agent, words)]
        watched = self._context.selection.agent
        self.table.advice = "No agent matches." if words else "The level has no agents."
        self.table.show_items(found, found.index(watched) if watched in found else -1)

    def _cells(self, own: str) -> list[Cell]:
        world = self._context.session.snapshot
        agent = world.agents.get(own) if world else None
        is_steered = agent is not None and (agent.spec.archetype.player or agent.is_possessed)
        icon = ("gamepad-variant", "accent") if is_steered else ("account", "dim")
        return [Cell(own, icon=icon), Cell(_doing(agent) if agent else "", "dim")]

    def _pick(self, own: str) -> None:
        world = self._context.session.snapshot
        if world and own in world.agents:
            self._context.pick(world.agents[own])
            self._context.selection.point_at(
                world.agents[own].at if world.has_place(world.agents[own]) else None
            )


def _doing(agent: AgentView) -> str:
    if agent.is_possessed:
        return "possessed"
    return " › ".join(dict.fromkeys(filter(None, (agent.branch, agent.task)))) or (
        "idle" if agent.spec.plan else "no tree"
    )


def _matches(agent: AgentView, words: list[str]) -> bool:
    text = f"{agent.id} {' '.join(agent.spec.lineage)} {agent.team} {_doing(agent)}".casefold()
    return all(word in text for word in words)
