"""What Why says of a query."""

from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from runtime.debugging.why.explainer import Explainer
from runtime.debugging.why.lines import Line, Section
from runtime.features.queries.events import query_words


class QueryExplainer(Explainer):
    """The explainer that says why a query picked the place that it wrote, or has yet to run."""

    def about_write(self, cause: Event) -> str:
        return query_words(cause) if cause.kind == "query" else ""

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        if (tree := self.event_index.tree_snapshot(agent, moment)) is None:
            return
        events = self.event_index.events_of(agent)
        for node in filter(tree.is_running, tree.plan.parts_of_type("RunQuery")):
            last = events.latest(("start", "query", "query_waits"), moment.event, node.address)
            if last is None or last.kind == "query_waits":
                most = last.detail if last else "so many"
                text = f"a frame runs only {most} queries, and at least as many were ahead of this one."
                yield Section(f"{node.title} is waiting its turn, because", [Line(text, last, node)])
