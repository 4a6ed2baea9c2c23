"""What a feature adds to Why."""

from collections.abc import Iterable
from functools import cache

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.trace.trace import Moment
from runtime.debugging.event_index import EventIndex
from runtime.debugging.why.lines import Line, Section
from runtime.plugins.discovery import classes_of

RECENT = 10 * FRAMES_A_SECOND  # How long something that failed, or was missed, stays worth telling.

# An event's line, and the events that led to it.
Told = tuple[Line, list[Event | None]]


class Explainer:
    """The base of a feature's answers for Why, which it defines in its why.py."""

    def __init__(self, event_index: EventIndex) -> None:
        self.event_index = event_index

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        """For one of its own kinds of event, if it can say more than the kind's sentence does."""
        return None

    def tell_write(self, event: Event) -> Told | None:
        """The same for a write that the feature made."""
        return None

    def behind_failure(self, failure: Event, part: PartPlan) -> Iterable[Event | None]:
        """The events that led to the reason that a task gave."""
        return ()

    def about_write(self, cause: Event) -> str:
        """How the value of a write with this cause was arrived at."""
        return ""

    def about_entity(self, agent: str, entity: str, moment: Moment) -> Iterable[Section]:
        """The answer to a question about whether the agent notices an entity."""
        return ()

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterable[Section]:
        """What follows the tree's sections. `entity` has been answered for already."""
        return ()

    def why_out_of_play(self, agent: str, moment: Moment) -> Iterable[Line]:
        """For an agent that the feature has taken out of play."""
        return ()

    def end_of(self, agent: str, moment: Moment) -> Event | None:
        """What took an agent out of the world."""
        return None


def explainers_of(event_index: EventIndex) -> list[Explainer]:
    return [cls(event_index) for cls in _explainer_types()]


@cache
def _explainer_types() -> list[type[Explainer]]:
    return classes_of("why", Explainer)
