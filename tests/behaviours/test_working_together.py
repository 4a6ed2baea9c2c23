from behaviours.engine.editing import change_tree
from behaviours.engine.engine import Engine
from tests.support import trees
from tests.support.trees import compiled, key, node, stub, trace, tree, when

KEYS = trees.KEYS | {"spot": {"type": "point"}}


class Squad:
    def __init__(self, root, teams="aaa", **spots):
        self.engine, plan = Engine(), compiled(tree(root, KEYS))
        self.minds = {
            name: self.engine.add(name, plan, team) for name, team in zip("pqr", teams, strict=False)
        }
        for name, spot in spots.items():
            self.minds[name].keys["spot"].value = spot

    def starts(self, frames, subject="go"):
        mark, self.passes = self.engine.log.end, 0
        for _ in range(frames):
            self.engine.step()
            self.passes += self.engine.passes
        return [
            f"{e.frame} {e.agent}"
            for e in self.engine.log.since(mark)
            if (e.kind, e.subject) == ("start", subject)
        ]


def test_branches_of_one_group_share_a_cooldown_and_the_leaver_sets_its_length():
    kick, punch = (
        stub(name, 0, on=[node("Cooldown", seconds=rest / 60, group="melee")])
        for name, rest in (("kick", 6), ("punch", 2))
    )
    root = node("Selector", node("Sequence", kick, on=[when("a")]), punch)
    lines = trace(root, 12, "0:a=true", "1:a=false")
    assert [line for line in lines if "start" in line] == [
        "0 start kick",
        "6 start punch",
        "8 start punch",
        "10 start punch",
    ]


def test_a_team_shares_a_cooldown_and_sleeps_through_it():
    rest = node(
        "Cooldown", seconds=0.5, group="grenade", scope="team", starts="entry", abort="lower_priority"
    )
    squad = Squad(node("Selector", stub("go", 40, on=[rest]), stub("idle")), teams="aab")
    assert squad.starts(45) == ["0 p", "0 r", "30 q", "41 r"]
    assert squad.passes < 15


def test_two_turns_go_round_three_agents():
    turn = node("Claim", group="attack", capacity=2, abort="lower_priority")
    assert Squad(node("Selector", stub("go", 10, on=[turn]), stub("idle"))).starts(12) == [
        "0 p",
        "0 q",
        "10 r",
        "11 p",
    ]


def test_near_points_are_one_spot_and_an_unset_spot_is_refused():
    root = stub("go", on=[node("Claim", group="cover", spot=key("spot"), radius=1)])
    assert Squad(root, p=(0.0, 0.0), q=(0.9, 0.0), r=(1.0, 0.0)).starts(5) == ["0 p", "0 r"]
    assert Squad(root, p=(0.0, 0.0)).starts(5) == ["0 p"]


def test_teams_compete_only_for_a_world_claim():
    assert [
        Squad(stub("go", on=[node("Claim", group="g", scope=scope)]), "ab").starts(2)
        for scope in ("team", "world")
    ] == [["0 p", "0 q"], ["0 p"]]


def test_a_claim_is_released_on_an_abort_and_when_its_agent_goes():
    squad = Squad(stub("go", on=[when("a", "self", "unset"), node("Claim", group="g")]))
    assert (squad.starts(50), squad.passes) == (["0 p"], 3)
    squad.engine.log.turn_to("p")
    squad.minds["p"].keys["a"].set(True)
    assert squad.starts(5) == ["50 q"]
    squad.engine.remove(squad.minds["q"])
    assert squad.starts(5) == ["55 r"]


def test_a_claim_added_by_a_live_edit_keeps_to_its_capacity():
    squad, plan = Squad(stub("go")), compiled(tree(stub("go", on=[node("Claim", group="g")]), KEYS))
    squad.starts(2)
    for mind in squad.minds.values():
        change_tree(mind, plan)
    squad.starts(2)
    assert [mind.root.outcome for mind in squad.minds.values()] == ["running", "refused", "refused"]
