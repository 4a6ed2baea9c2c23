"""A small Skulk project with one tree for each thing that a game does with the add-on."""

import json
from pathlib import Path

from tests.support.trees import key, node, part, stub, tree, when

SAMPLES = Path(__file__).parents[1] / "samples"
ODD_NAME = 'é "%s" \\ \x1b[31m\n\t\u202e'
_COUNT = node("Assign", script="entries += 1")
_HOLD_KEYS = {"busy": {"type": "bool"}, "entries": {"type": "int"}}
_HOLDS = [node("HoldKey", key="busy", value=True), node("Claim", group="post", capacity=2)]

# The tree of tests/samples/plan-1.json.
LAPS = tree(
    node(
        "StateMachine",
        node(
            "Wait",
            id="walk",
            seconds=key("pace"),
            deviation=0.1,
            on=[_HOLDS[0], part("Transition", to="rest", on="end", do="laps += 1; spot = spot + (0.1, 1)")],
        ),
        node(
            "Selector",
            stub("flee", 6, on=[node("Check", condition="laps > 99", abort="both")]),
            stub("sit", 6),
            id="rest",
            on=[part("Transition", to="walk", on="end")],
        ),
    ),
    {
        "busy": {"type": "bool", "scope": "team"},
        "laps": {"type": "int"},
        "pace": {"type": "float", "default": 1 / 3},
        "spot": {"type": "point", "default": [0, 0]},
    },
)
TREES = {
    "dog": tree(
        node("Sequence", node("Bark", id="bark", mood="angry", times=3, at=[1, 2], count="barks")),
        {"barks": {"type": "int"}},
    ),
    "watch": tree(
        node("StateMachine", stub("calm", on=[part("Transition", to="alert", when="alarm")]), stub("alert")),
        {},
        blackboard="shared",
    ),
    "wide": tree(
        node(
            "Selector",
            *(
                stub(f"s{n}", on=[when(f"k{n}", "both"), node("HoldKey", key="chosen", value=n)])
                for n in range(70)
            ),
            stub("idle"),
        ),
        {f"k{n}": {"type": "bool"} for n in range(70)} | {"chosen": {"type": "int"}},
    ),
    "officer": tree(node("Slot", slot="duty"), {"rank": {"type": "int"}, "role": {"type": "string"}}),
    "lead": tree(node("SetKey", key="role", value="leader"), {"role": {"type": "string"}}),
    "measure": tree(
        node("Assign", id="sum", script="gap = distance(self, target)"),
        {"gap": {"type": "float"}, "target": {"type": "actor"}, "spot": {"type": "point"}},
    ),
    "hold": tree(node("Sequence", _COUNT, stub("stand"), on=_HOLDS), _HOLD_KEYS),
    "hold_edited": tree(node("Sequence", _COUNT, stub("sit")), _HOLD_KEYS),
    "limited": tree(
        node(
            "Sequence",
            node("Bark", times=4, count="barks"),
            node("Assign", script="after = barks"),
            on=[node("Check", condition="barks == 0", abort="self")],
        ),
        {"barks": {"type": "int"}, "after": {"type": "int"}},
    ),
    "reactive": tree(node("ReactiveSequence", stub("one"))),
    "odd": tree(
        node(
            "RandomSelector",
            node("Stub", name=ODD_NAME, seconds=key("x")),
            node(
                "Selector",
                stub("near", 1, on=[node("IsNear", target=[0, 0], within=1)]),
                node("MoveTo", goal=[1, 1]),
                stub("bodiless", 1),
            ),
            node("Stub", name="plain", seconds=0.025, on=[when("a")]),
        )
    ),
}


def write_project(folder):
    documents = {f"trees/{name}": document for name, document in TREES.items()} | {
        "project": {"name": "For Godot"},
        "levels/room": {"tiles": ["###", "#.#", "###"]},
        "blackboards/shared": {"keys": {"alarm": {"type": "bool", "scope": "team"}}},
        "archetypes/soldier": {"tree": "officer", "team": "red", "speed": 4.5},
        "archetypes/captain": {"extends": "soldier", "keys": {"rank": 3}, "slots": {"duty": "lead"}},
        "declarations/game": json.loads((SAMPLES / "declarations-1.json").read_bytes()),
    }
    for name, document in documents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps({"format": 1} | document))
    return folder
