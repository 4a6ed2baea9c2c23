"""Short ways to write a state machine, and to record an agent that runs it."""

from tests.support.runs import play, run_of
from tests.support.trees import KEYS, node, part, stub, tree
from tests.support.worlds import project

MACHINE_KEYS = KEYS | {"hit": {"type": "trigger"}}


def to(state, id=None, kind="Transition", **params):
    return part(kind, to=state, **params) | ({"id": id} if id else {})


def machine(*states, name="Guard", **params):
    return node("StateMachine", *states, id=name, name=name, **params)


def guard(**params):
    """It gives chase when `a` is set, fails after half a second, and rests if `b` is set."""
    return machine(
        stub("Patrol", on=[to("Chase", "spot", when="a", do="n = n + 1"), to("Rest", "tire", after=9)]),
        stub(
            "Chase",
            30,
            "failure",
            on=[to("Rest", "flag", on="failure", when="b"), to("Patrol", on="success")],
        ),
        stub("Rest"),
        **params,
    )


def files(root):
    return {"trees/main.json": tree(root, MACHINE_KEYS)}


def started(root, *points):
    return run_of(project([{"at": [2.5, 2.5]}], extra=files(root)), *points)


def ran(root, frames, *commands):
    return play(started(root), frames, commands)
