"""Adding to a scenario and taking from it. Each is one undo step."""

from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.trees.document import derived_ids
from runtime.project.media import Changes
from runtime.project.project import Project
from runtime.scenarios.company import Company
from runtime.scenarios.keeping import TENTH
from runtime.scenarios.mentions import items_in
from runtime.scenarios.stubbing import swappable
from studio.documents.changes import ABSENT, as_typed, value_at, with_value
from studio.documents.scenario_rows import row_at
from studio.documents.selection import Subject
from studio.editors.scenario import suggestions
from studio.editors.scenario.reading import items_of, open_scenario, staged
from studio.panels.context import Context


def with_ids_written(project: Project, file: str, scenario: Document) -> Changes:
    """The scenario, and each tree in which it names a node whose id was only implied by its place."""
    changes = {file: scenario}
    for _, item in items_in(scenario):
        own = project.library.file("trees", str(item.get("tree")))
        tree = changes.get(own) or project.documents.get(own, {})
        for place in [place for place, name in derived_ids(tree).items() if name == item.get("node")]:
            changes[own] = with_value(tree, (*place, "id"), item["node"])
    return changes


class ScenarioCommands:
    """The undoable edits to the open scenario's expectations, inputs, agents and stubs."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @property
    def company(self) -> Company | None:
        file = open_scenario(self._context)
        stage = staged(self._context.workspace.project, file)[0] if file else None
        return stage.company if stage else None

    def why_none(self) -> str:
        return "" if open_scenario(self._context) else "select a scenario in the project first"

    def why_not_add(self) -> str:
        return self.why_none() or ("" if self.company else "its set-up or its level has errors")

    def why_no_item(self) -> str:
        return "" if self._selected() else "select an agent, stub, input or expectation of a scenario first"

    def why_not_keep(self) -> str:
        run = self._context.session.run
        return "" if run and run.moment.frame else "play some of the level first"

    def add_expectation(self, kind: str) -> None:
        if company := self.company:
            agent = suggestions.likely_agent(company, self._context.selection.agent)
            fact = suggestions.new_fact(kind, company, agent)
            self._add("Add expectation", "expect", {"when": "eventually", "that": [fact]})

    def add_input(self, kind: str) -> None:
        """At the moment being shown, if that is inside the scenario."""
        context, session = self._context, self._context.session
        if company := self.company:
            now = session.run.moment.frame if session.run and session.stage else 0
            time = (
                as_typed(now / FRAMES_A_SECOND, 1)
                if session.stage and now < session.stage.frames - TENTH
                else 1
            )
            made = suggestions.new_input(kind, context.workspace.project, company, context.selection.agent)
            self._add("Add input", "inputs", {"time": time, **made})

    def add_agent(self, placed: str = "") -> None:
        """A new one, or a change to one that the level places."""
        if company := self.company:
            agent = (
                {"id": placed} if placed else suggestions.new_agent(self._context.workspace.project, company)
            )
            self._add("Add agent", "agents", agent)

    def add_stub(self) -> None:
        project, company = self._context.workspace.project, self.company
        agent = suggestions.likely_agent(company, self._context.selection.agent) if company else ""
        files = [part.file for part in company.nodes_of(agent)] if company else []
        stubs = (
            {"tree": asset_name(file), "node": own}
            for file in dict.fromkeys(files)
            for own in swappable(project, project.documents[file])
        )
        self._add("Add stub", "stubs", next(stubs, {"tree": "", "node": ""}))

    def duplicate(self) -> None:
        if selected := self._selected():
            group, index, items = selected
            self._commit("Duplicate", group, [*items[: index + 1], *items[index:]], index + 1)

    def delete(self) -> None:
        if selected := self._selected():
            group, index, items = selected
            del items[index]
            self._commit("Delete", group, items, min(index, len(items) - 1))

    def _selected(self) -> tuple[Place, int, list[Any]] | None:
        """The place of the list that the selected row is in, its index there, and the list."""
        subject, file = self._context.selection.subject, open_scenario(self._context)
        if not (subject and file and subject.place and isinstance(index := subject.place[-1], int)):
            return None
        items = value_at(self._context.workspace.document(file), subject.place[:-1])
        return (
            (subject.place[:-1], index, list(items))
            if isinstance(items, list) and index < len(items)
            else None
        )

    def _add(self, title: str, group: str, item: Document) -> None:
        items = items_of(self._context.workspace.project, open_scenario(self._context), group)
        self._commit(title, (group,), [*items, item], len(items))

    def _commit(self, title: str, group: Place, items: list[Any], selected: int) -> None:
        workspace, file = self._context.workspace, open_scenario(self._context)
        scenario = with_value(workspace.document(file), group, items or ABSENT)
        workspace.edit(title, with_ids_written(workspace.project, file, scenario))
        self._context.selection.inspect(Subject(file, row_at((*group, selected)) if selected >= 0 else ()))
