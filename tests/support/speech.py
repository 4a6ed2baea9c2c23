"""Small levels in which agents talk."""

from runtime import World
from tests.support.trees import node, tree
from tests.support.worlds import KEYS, REST, project

FILE = "tables/lines.csv"
HEADINGS = ("name", "topic", "text", "who", "tags", "when", "answer", "seconds", "sound")


def line(name, topic="chat", **cells):
    return {"name": name, "topic": topic, "text": f"{name}!", "seconds": "0.5"} | cells


def table(*lines):
    rows = [[str(one.get(heading, "")) for heading in HEADINGS] for one in lines]
    return {"delimiter": ",", "marked": False, "rows": [list(HEADINGS), *rows]}


def say(topic="chat", id="go", **params):
    return node("Say", id=id, topic=topic, **params)


def after(seconds, *tasks):
    return node(
        "Sequence", node("Wait", seconds=seconds), node("Sequence", *tasks, on=[node("ForceSuccess")]), REST
    )


def talkers(lines, *agents, extra=None, **more):
    """Each agent is its place, its tree's root, and any other fields. All hear, and are of one team."""

    placed = [
        {"at": list(at), "tree": f"t{index}", "hearing": {"through_walls": 0.25}} | dict(*fields)
        for index, (at, _, *fields) in enumerate(agents)
    ]
    keys = KEYS | {"topic": {"type": "string"}}
    trees = {f"trees/t{index}.json": tree(one[1], keys) for index, one in enumerate(agents)}
    return project(placed, root=REST, extra={FILE: table(*lines)} | trees | (extra or {}), **more)


def talked(seconds, *given, **more):
    world = World(talkers(*given, **more))
    world.step(round(seconds * 60))
    return world


def said(world):
    return [(event.agent, event.detail[0]) for event in world.events() if event.kind == "said"]


def reasons(world, kind):
    return [(event.agent, event.detail) for event in world.events() if event.kind == kind]
