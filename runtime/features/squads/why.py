"""Why a unit that the level places is not there."""

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from runtime.debugging.why.explainer import Explainer


class SquadExplainer(Explainer):
    """The answer about a unit that was not chosen."""

    def end_of(self, agent: str, moment: Moment) -> Event | None:
        return self.event_index.events_of(agent).latest(("left_out",), moment.event)
