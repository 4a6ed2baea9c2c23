"""A small state machine, and someone who edits its graph."""

from tests.support.graph_user import GraphUser
from tests.support.trees import node, part

FILE = "trees/walker.json"
KEYS = {name: {"type": "bool"} for name in ("alarm", "seen")} | {"target": {"type": "actor"}}


def to(state, when):
    return part("Transition", to=state, when=when)


def guard():
    """Rest has no written id, and Fight is a machine with a way out."""
    strike = node("Wait", id="strike", name="Strike", seconds=9, on=[to("calm", "not seen")])
    return node(
        "StateMachine",
        node("Wait", id="calm", name="Calm", seconds=9, on=[to("alert", "alarm"), to("top.3", "target")]),
        node(
            "Sequence", node("Wait", id="look", seconds=9), id="alert", name="Alert", on=[to("fight", "seen")]
        ),
        node("StateMachine", strike, id="fight", name="Fight", otherwise="repeat"),
        node("Wait", name="Rest", seconds=9, on=[part("Transition", to="calm", on="end")]),
        id="top",
        name="Moods",
        otherwise="repeat",
    )


def user_of_machine(open_studio):
    studio = open_studio("blank", "design")
    old = studio.workspace.document(FILE)
    studio.workspace.edit("Set up", {FILE: old | {"keys": old["keys"] | KEYS, "root": guard()}})
    studio.window.trees.close_tab()
    studio.window.trees.open_tree(FILE)
    studio.run(0.1)
    return GraphUser(studio)


def problems(user, severity):
    user.studio.workspace.check()
    return [one.message for one in user.studio.workspace.problems if one.severity == severity]
