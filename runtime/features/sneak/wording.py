"""An answer in words, for the terminal, the studio and a scenario's report."""

from behaviours.assets.wording import listed
from behaviours.keys.types import Point
from runtime.features.sneak.answers import MOST_SPARE, Blocked, Measures, Route, Step

_GOING = {"walk": "walk", "crouch": "creep", "sprint": "sprint"}


def place_words(point: Point) -> str:
    return f"({round(point[0], 1):g}, {round(point[1], 1):g})"


def step_words(step: Step) -> str:
    if step.kind == "wait":
        return f"wait {step.until - step.time:.1f} s at {place_words(step.at)}"
    if step.kind == "door":
        return f"go through {step.what}"
    if step.kind == "use":
        return f"use {step.what} ({step.use})" if step.use else f"step into {step.what}"
    if step.kind == "distract":
        return f"use {step.what}" + ("" if step.to == step.at else f" on {place_words(step.to)}")
    return f"{'climb over' if step.kind == 'climb' else _GOING[step.gait]} to {place_words(step.to)}"


def route_words(route: Route) -> str:
    """Such as "21.5 s, 4.0 s of it waiting; by cellar_door and rock"."""
    waiting = sum(step.until - step.time for step in route.steps if step.kind == "wait")
    means = list(dict.fromkeys(step.what for step in route.steps if step.what))
    text = f"{route.seconds:.1f} s, " + (f"{waiting:.1f} s of it waiting" if waiting else "with no waiting")
    return f"{text}; by {listed(means)}" if means else text


def tightest_words(route: Route) -> str:
    if not route.is_measured:
        return "not measured since the last edit"
    if (call := route.tightest) is None:
        return f"{MOST_SPARE:g} s or more to spare all the way"
    spare = f"{call.spare:.1f} s" if call.spare else "under 0.1 s"
    return f"{spare} to spare from {call.by}, at {place_words(call.at)} after {call.time:.1f} s"


def starts_words(measures: Measures) -> str:
    working, tried = len(measures.starts_that_work), measures.starts_tried
    return f"{measures.share_of_starts:.0%} ({working} of {len(tried)} starts, up to {tried[-1]:g} s later)"


def bottleneck_words(measures: Measures) -> str:
    stretches = [
        " to ".join(dict.fromkeys(map(place_words, (stretch[0], stretch[-1]))))
        for stretch in measures.bottlenecks
    ]
    return f"within a tile of {'; '.join(stretches)}" if stretches else "no place that is certain"


def blocked_words(blocked: Blocked) -> str:
    target = blocked.heading_for or "the goal"
    text = f"It got as far as {place_words(blocked.at)} after {blocked.time:.1f} s"
    text += f", {blocked.metres_left:g} m from {target}"
    if blocked.by:
        return f"{text}, and was stopped by {listed(list(blocked.by))}"
    return f"{text}; {blocked.barrier or 'it ran out of time'}"
