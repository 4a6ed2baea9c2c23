"""An answer as the rows of the panel's tables."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from behaviours.assets.wording import listed
from behaviours.keys.types import Point
from runtime.features.sneak import wording
from runtime.features.sneak.answers import Answer, Blocked, Route
from studio.features.sneak.marks import icon_of


class Row(NamedTuple):
    """A measure or a step, with what a click on it leads to."""

    title: str
    text: str
    icon: tuple[str, str]
    hint: str = ""
    places: tuple[Point, ...] = ()  # Each click points to the next,
    guards: tuple[str, ...] = ()  # and watches the next of these.
    time: float | None = None  # In the route.
    is_known: bool = True


def titled_routes(answer: Answer) -> list[tuple[str, Route, str]]:
    """Those that differ, each with its title and its colour in the theme."""
    quickest, safest = answer.quickest, answer.safest
    if quickest is None:
        return []
    if not quickest.is_measured:
        return [("Earlier route", quickest, "task")]
    if safest == quickest:
        return [("Quickest and safest", quickest, "task")]
    return [("Quickest", quickest, "task"), *([("Safest", safest, "service")] if safest else [])]


def spare_words(spare: float) -> str:
    return f"{spare:.1f} s" if spare else "under 0.1 s"


def step_rows(route: Route, tone: str) -> Iterator[Row]:
    """Moves in one gait are one row, since the world shows their corners."""
    hint = "Double-click to play the route as far as this."
    for _, run in groupby(route.steps, lambda step: step.gait if step.kind == "move" else step):
        steps = list(run)
        first, icon = steps[0], (icon_of(steps[0]), "dim" if steps[0].kind == "move" else tone)
        yield Row(
            f"{first.time:.1f} s", wording.step_words(steps[-1]), icon, hint, (first.at,), time=first.time
        )


def measure_rows(answer: Answer, route: Route | None, unknown: str) -> Iterator[Row]:
    """`unknown` stands for a measure that has not been made."""
    if answer.blocked:
        yield from _blocked_rows(answer.blocked, answer.request.seconds)
    if route is None:
        return
    hint = "How much sooner or later it could have been there, unnoticed."
    row = Row("Tightest moment", wording.tightest_words(route), ("alert-circle", "failure"), hint)
    if call := route.tightest:
        hint += " Double-click to go to that moment."
        row = row._replace(hint=hint, places=(call.at,), guards=(call.by,), time=call.time)
    yield row._replace(is_known=route.is_measured)
    hint = "The safest route is played again, just as it is, from later starts."
    starts = Row("Starts that work", unknown, ("clock-outline", "success"), hint)
    hint = "The search found no way round these. Each click points to the next."
    passed = Row("All routes pass", unknown, ("vector-square", "running"), hint)
    hint = "They come near no way to the goal. Each click watches the next."
    idle = Row("Never matter", unknown, ("eye-off-outline", "dim"), hint)
    if (measures := answer.measures) is None:
        yield from (one._replace(is_known=False) for one in (starts, passed, idle))
        return
    yield starts._replace(text=wording.starts_words(measures))
    middles = tuple(stretch[len(stretch) // 2] for stretch in measures.bottlenecks)
    yield passed._replace(text=wording.bottleneck_words(measures), places=middles)
    guards = measures.guards_who_never_matter
    words = f"{len(guards)} of {len(measures.guards)}: {', '.join(guards)}" if guards else "no guard"
    yield idle._replace(text=words, guards=guards)


def _blocked_rows(blocked: Blocked, seconds: float) -> Iterator[Row]:
    text = f"There may still be one of up to {seconds:g} s that this search does not try."
    yield Row("None was found", text, ("help-circle-outline", "dim"))
    text = f"{wording.place_words(blocked.at)} after {blocked.time:.1f} s"
    text += f", {blocked.metres_left:g} m from {blocked.heading_for or 'the goal'}"
    yield Row(
        "Got as far as",
        text,
        ("close-circle", "failure"),
        "The way there has not been played.",
        places=(blocked.at,),
    )
    text = listed(list(blocked.by)) if blocked.by else blocked.barrier or "it ran out of time"
    icon = "eye-outline" if blocked.by else "wall", "failure"
    yield Row(
        "Stopped by" if blocked.by else "Why it stopped",
        text,
        icon,
        "Each click watches the next." if blocked.by else "",
        guards=blocked.by,
    )
