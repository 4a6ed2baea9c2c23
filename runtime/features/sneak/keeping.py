"""A route, or the question, as a scenario."""

from behaviours.assets.files import FORMAT, Document
from runtime.features.sneak.answers import ARRIVED_WITHIN, Request, Route
from runtime.features.sneak.wording import place_words
from runtime.project.project import Project


def scenario_of(project: Project, request: Request, route: Route) -> Document:
    """It gives the route's inputs, and expects that the intruder gets there and is not noticed."""
    agent = request.agent
    arrives = {"type": "near", "agent": agent, "to": list(request.to), "distance": ARRIVED_WITHIN}
    return {
        "format": FORMAT,
        "description": f"{agent} gets to {place_words(request.to)} unnoticed.",
        "level": project.level_name(request.level),
        # To the frame, since nothing is known of what happens after it.
        "seconds": route.seconds,
        "seed": request.seed,
        "inputs": [dict(given) for given in route.inputs],
        "expect": [
            {"when": "never", "that": [{"type": "noticed", "agent": agent}]},
            {"when": "eventually", "that": [arrives]},
        ],
    }


def expectation_of(request: Request, is_found: bool, seconds: float | None = None) -> Document:
    """A scenario that asks the question, and expects that a route of up to `seconds` is found, or is not."""
    agent, seconds = request.agent, seconds or request.seconds
    fact = {"type": "route", "agent": agent, "to": list(request.to), "seconds": seconds}
    return {
        "format": FORMAT,
        # It stays true when the expectation is edited.
        "description": f"Can {agent} get there unnoticed, and in time?",
        **({"level": request.level} if request.level else {}),
        "seconds": 0.1,  # The search is made in its first frame.
        "seed": request.seed,
        **({"agents": [{"id": agent, "at": list(request.start)}]} if request.start else {}),
        "expect": [{"when": "eventually" if is_found else "never", "that": [fact]}],
    }
