"""Small levels to sneak through, drawn as text: S is the start, G the goal, and a digit a guard."""

from runtime.features.sneak.answers import Request
from runtime.features.sneak.keeping import scenario_of
from runtime.features.sneak.search import search
from runtime.features.things.assets import stock_kinds
from runtime.project.project import Project
from tests.support.scenarios import all_results, finished
from tests.support.trees import key, node, tree

KEYS = {
    "waypoint": {"type": "point"},
    "noise": {"type": "point"},
    "home": {"type": "point"},
    "moves": {"type": "list", "of": "point"},
}
LISTENS = [node("KeyTest", key="noise", test="set", abort="lower_priority")]
LOOKS = node(
    "Sequence",
    node("TurnTo", target=key("noise")),
    node("Wait", seconds=5),
    node("SetKey", key="noise", value=None),
    on=LISTENS,
)
_PATROLS = node("Sequence", node("NextWaypoint", into="waypoint"), node("MoveTo", goal=key("waypoint")))
GUARD = {
    "team": "guards",
    "tree": "guard",
    "radius": 0.3,
    "speed": 1.5,
    "turn_rate": 240,
    "sight": {"range": 8, "half_angle": 45},
    "hearing": {"through_walls": 0.5, "writes": {"heard_at": "noise"}},
    "touch": {},
}
THIEF = {"team": "thieves", "player": True, "radius": 0.3, "speed": 3, "crouch_pace": 0.5, "sprint_pace": 1.5}
ROCK = {"aim": "point", "delivery": "lob", "range": 9, "speed": 12, "landing_noise": 5, "cooldown": 2}
# A guard who faces 90 looks down across the only way.
PASSAGE = """
#############
#####.1.#####
#####...#####
#####...#####
#####...#####
#S.........G#
#############
"""
# The same, with room behind him.
HALL = PASSAGE.replace("#############", "#############\n#####...#####\n#####...#####", 1)


def drawn(picture, guards=(), thief=None, files=None, base=None, **level):
    """The project and the request. `guards` has the fields of each, in the order of their digits."""
    rows = picture.split()
    places = {
        symbol: [x + 0.5, y + 0.5]
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol.isalnum()
    }
    agents = [
        {"id": f"guard{number}", "archetype": "guard", "at": places[str(number)], **fields}
        for number, fields in enumerate(guards, 1)
    ]
    agents.append({"id": "thief", "archetype": "thief", "at": places["S"], **(thief or {})})
    tiles = ["".join("." if symbol in "SG" or symbol.isdigit() else symbol for symbol in row) for row in rows]
    documents = {"levels/here.json": {"tiles": tiles, "agents": agents, **level}, **(files or {})}
    own = {
        "project.json": {},
        "trees/guard.json": tree(node("Selector", LOOKS, _PATROLS, node("Wait", seconds=600)), KEYS),
        "archetypes/guard.json": GUARD,
        "archetypes/thief.json": THIEF,
        "abilities/rock.json": ROCK,
        **{f"things/{name}.json": kind for name, kind in stock_kinds().items() if "things" in level},
    }
    project = base.edited(documents) if base else Project(own | documents)
    return project, Request("thief", tuple(places["G"]), "here", 30)


def played(project, request, route):
    """The failures of the scenario that is made of a route."""
    series = finished(
        project.edited({"scenarios/kept.json": scenario_of(project, request, route)}), names=["kept"]
    )
    assert series.broken == {}
    (result,) = all_results(series)
    return [result.error] if result.error else [str(failure) for failure in result.failures]


def route_through(project, request):
    """The quickest, having been played as a scenario."""
    answer = first_route(project, request)
    assert answer.quickest, answer.blocked
    assert played(project, request, answer.quickest) == []
    return answer.quickest


def blockage(project, request):
    answer = first_route(project, request)
    assert answer.quickest is None
    return answer.blocked


def whole_answer(project, request, pool=None):
    *_, last = search(project, request, pool)
    return last.answer


def means_of(route):
    return [(step.kind, step.what) for step in route.steps if step.kind not in ("move", "wait")]


def first_route(project, request, pool=None):
    """An answer with the first route that is found, or one that is blocked."""
    answers = (progress.answer for progress in search(project, request, pool))
    return next(answer for answer in answers if answer.quickest or answer.is_finished)
