"""What Why says of a query."""

from behaviours.engine.events import Event
from runtime.debugging.why.explainer import Explainer
from runtime.features.queries.events import query_words


class QueryExplainer(Explainer):
    """The explainer that says why a query picked the place that it wrote."""

    def about_write(self, cause: Event) -> str:
        return query_words(cause) if cause.kind == "query" else ""
