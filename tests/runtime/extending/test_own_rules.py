"""A project's own game rules and commands."""

import pytest

from behaviours import NodeError
from behaviours.custom import guarding
from runtime import EditAssets, Kill, open_project
from runtime.lint.checking import check_project
from tests.support.extending import add_code, add_examples, comes_back_the_same, edit, world_in
from tests.support.trees import node, stub, tree, when

KEYS = {"goal": {"type": "point"}, "bells": {"type": "int"}}
MUFFLE = {"type": "MuffleBell", "agent": "thief", "seconds": 1}


@pytest.fixture
def curfew(starter):
    add_examples(starter, "curfew", "muffling")
    root = node("Selector", stub("hide", on=[when("bells", "both", ">", value=0)]), stub("prowl"))
    edit(starter, "trees/errand.json", **tree(root, KEYS))
    edit(starter, "project.json", curfew={"every": 1})
    return starter


def with_rule(starter, body):
    add_code(starter, f"class Mine(Rule):\n    {body}")
    edit(starter, "project.json", mine={})
    return starter


def test_the_manuals_rule_writes_keys_wakes_trees_and_ends_the_game(curfew):
    world = world_in(curfew)
    world.step(60)
    assert (world.agents["thief"].keys["bells"], world.agents["thief"].task) == (0, "prowl")
    world.step(2)
    assert (world.agents["thief"].keys["bells"], world.agents["thief"].task) == (1, "hide")
    world.step(120)
    assert world.outcome == "lost"
    assert [event.subject for event in world.events("") if event.kind == "curfew"] == [
        "bell 1",
        "bell 2",
        "bell 3",
    ]


def test_a_rule_is_off_until_the_project_has_its_section_and_follows_a_live_edit(curfew):
    edit(curfew, "project.json", curfew=None)
    world = world_in(curfew)
    plain = world.project.documents["project.json"]
    world.step(90)
    assert "rules" not in world.save()
    world.send(EditAssets({"project.json": plain | {"curfew": {"every": 1}}}))
    world.step()
    assert world.agents["thief"].keys["bells"] == 1
    world.send(EditAssets({"project.json": plain | {"curfew": {"every": 10}}}))
    world.step(90)
    assert world.agents["thief"].keys["bells"] == 1 and comes_back_the_same(world, 5)
    world.send(EditAssets({"project.json": plain}))
    world.step()
    assert "rules" not in world.save()


def test_restoring_takes_a_rules_state_back(curfew):
    world = world_in(curfew)
    world.step(70)
    saved, first = world.save(), world.state_hash()
    world.step(70)
    later = world.state_hash()
    world.restore(saved)
    assert world.state_hash() == first
    world.step(70)
    assert world.state_hash() == later and world.agents["thief"].keys["bells"] == 2


def test_a_command_changes_a_rules_state_or_is_refused(curfew):
    world = world_in(curfew)
    world.send(MUFFLE)
    world.send(MUFFLE | {"agent": "nobody"})
    world.apply_commands()
    assert comes_back_the_same(world, 120) and world.agents["thief"].keys["bells"] == 0
    world.step(1)
    assert world.agents["thief"].keys["bells"] == 1
    assert [event.detail for event in world.events() if event.kind == "reject"] == [
        "there is no agent nobody"
    ]
    with pytest.raises(ValueError, match='did you mean "MuffleBell"'):
        world.send({"type": "MufleBell"})


def test_a_node_can_send_a_projects_own_command(curfew):
    add_code(
        curfew,
        """
        from .muffling import MuffleBell
        class Muffle(Task):
            def update(self):
                self.mind.body.world.send(MuffleBell(self.mind.body.id, 1))
                return Status.SUCCESS
        """,
    )
    edit(curfew, "trees/errand.json", **tree(node("Sequence", node("Muffle"), stub("wait")), KEYS))
    world = world_in(curfew)
    world.step()
    assert comes_back_the_same(world, 110) and world.agents["thief"].keys["bells"] == 0


def test_every_attribute_array_and_roll_of_a_rule_is_saved(starter):
    add_code(
        starter,
        """
        import numpy as np
        class Mine(Rule):
            pairs: dict = state({})
            on_class = []
            @system("senses", every=0.1)
            def go(self):
                if not hasattr(self, "heat"):
                    self.heat = np.zeros((2, 3))
                self.heat[1, int(3 * self.dice.random())] += 1
                self.most = self.heat.max()
                self.pairs[(self.frame, "x")] = {self.frame}
                self.on_class.append(len(self.pairs))
        """,
    )
    edit(starter, "project.json", mine={})
    world = world_in(starter)
    world.step(40)
    assert comes_back_the_same(world, 40)
    mine = world.project.code.classes[0].of(world)
    assert (mine.heat.sum(), mine.on_class[-1], len(mine.on_class)) == (14, 14, 14)


def test_a_rule_hears_of_those_who_come_and_go_but_not_again_on_restoring(starter):
    body = (
        "seen: list = state([])\n"
        "    def entered(self, agent): self.seen.append(agent.id)\n"
        "    def removed(self, entity): self.seen.append('-' + entity.id)"
    )
    world = world_in(with_rule(starter, body))
    world.send(Kill("north"))
    world.step()
    world.restore(world.save())
    assert world.project.code.classes[0].of(world).seen == ["north", "thief", "-north"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("1 / 0", "line 7: Mine.go: ZeroDivisionError"),
        ("while True: pass", "line 7: Mine.go: it ran for more than"),
        ("self.write(self.world.agents['thief'], 'gaol', 1)", 'did you mean "goal"'),
        ("self.friend = self.world.agents['thief']", "Mine.friend holds a value of type Agent"),
    ],
)
def test_a_fault_in_a_rule_is_placed_and_the_frame_is_completed(starter, monkeypatch, line, said):
    monkeypatch.setattr(guarding, "PATIENCE", 0.2)
    world = world_in(with_rule(starter, f"@system('rules')\n    def go(self):\n        {line}"))
    with pytest.raises(NodeError, match=r"nodes/mine\.py") as caught:
        world.step(3)
    assert said in str(caught.value) and world.frame == 1


def test_a_fault_in_a_command_is_placed(starter):
    add_code(starter, "class Boom(Command):\n    def apply(self, world): {}['x']")
    world = world_in(starter)
    world.send({"type": "Boom"})
    with pytest.raises(NodeError, match="line 5: the command Boom: KeyError"):
        world.step()


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("class Sight(Sense): pass", 'a field or an event called "sight" already'),
        ("class Heard(Rule): pass", 'a field or an event called "heard" already'),
        ("class A(Rule):\n    n: int = param(doc='')", "A.n needs a default"),
        ("class A(Rule):\n    frame: int = state(0)", "A.frame: that name is taken"),
        ("class A(Rule):\n    k: Key = key_param(doc='')", "only for a sense or a node"),
        ("class A(Sense):\n    k: Key = key_param(doc='')", "needs one type"),
        ("class A(Rule):\n    def __init__(self): pass", "cannot have __init__"),
        ("class A(Rule):\n    @system('rule')\n    def go(self): pass", 'did you mean "rules"'),
        ("class A(Command):\n    n: int = 0", "needs an apply method"),
        ("class A(Command):\n    n: int = param(0, doc='')", "n must have a plain default"),
        ("class A(Command):\n    n: object = None\n    m: range = None", "must be plain data"),
        ("class Steer(Command):\n    def apply(self, world): pass", "a command called Steer already"),
        ("class A(Measured, kw_only=True):\n    n: int", "n needs a default"),
        ("@expression_function\ndef abs(n: float) -> float: pass", "a function called abs already"),
        ("@expression_function\ndef f(n) -> float: pass", "in f, n needs one of these annotations"),
    ],
)
def test_a_declaration_that_cannot_work_is_an_error_in_its_file(starter, code, said):
    add_code(starter, code)
    [problem] = check_project(open_project(starter, trust=True))
    assert (problem.file, problem.severity) == ("nodes/mine.py", "error") and said in problem.message


def test_a_rules_settings_are_checked(curfew):
    edit(curfew, "project.json", curfew={"every": 0, "bels": 2})
    problems = [
        str(one) for one in check_project(open_project(curfew, trust=True)) if one.file == "project.json"
    ]
    assert "curfew.every: expected a number >= 0.1" in problems[0] and 'did you mean "bells"' in problems[1]


def test_a_node_that_calls_on_a_rule_keeps_its_own_events(curfew):
    add_code(
        curfew,
        """
        from .curfew import Curfew
        class Shout(Task):
            def update(self):
                world = self.mind.body.world
                Curfew.of(world).announce("halt")
                world.end("won")
                world.end("lost")
                return Status.SUCCESS
        """,
    )
    edit(curfew, "trees/errand.json", **tree(node("Shout", id="shout"), KEYS))
    world = world_in(curfew)
    world.step()
    assert world.outcome == "won"
    assert [one.agent for one in world.events() if (one.kind, one.subject) == ("success", "shout")] == [
        "thief"
    ]


MEETS = "met: dict = state({})\n    def entered(self, agent): self.met[agent.id] = (self.frame, agent.at, 'goal' in agent.keys)"
NORTH, THIEF = (2.5, 1.5), (21.5, 1.5)


def test_an_agent_that_enters_is_in_its_place_and_has_its_keys(starter):
    world = world_in(with_rule(starter, MEETS))
    assert world.project.code.classes[0].of(world).met == {
        "north": (0, NORTH, False),
        "thief": (0, THIEF, True),
    }


def test_a_rule_that_is_new_to_a_run_or_a_save_meets_the_agents_who_are_there(starter):
    plain = world_in(starter)
    settings, saved = plain.project.documents["project.json"], plain.save()
    restored = world_in(with_rule(starter, MEETS))
    restored.restore(saved)
    edit(starter, "project.json", mine=None)
    edited = world_in(starter)
    edited.send(EditAssets({"project.json": settings | {"mine": {}}}))
    edited.apply_commands()
    for world in (restored, edited):
        assert list(world.project.code.classes[0].of(world).met) == ["north", "thief"]
        assert comes_back_the_same(world, 3)


def test_a_fault_outside_any_node_is_among_a_recordings_warnings(starter, skulk, tmp_path):
    with_rule(starter, "@system('rules')\n    def go(self): 1 / 0")
    assert skulk("run", starter, "--trust", "--record", tmp_path / "run.skulkrec")[0] == 2
    said = skulk("explain", tmp_path / "run.skulkrec")[1]
    assert "error in Mine.go: ZeroDivisionError: division by zero (nodes/mine.py, line 6)" in said


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("'north', 'it', (1, 1), who=(2, 2)", "expected an entity"),
        ("'north', 3, (1, 1)", "an entity or text, and not int"),
    ],
)
def test_a_sense_that_notices_the_wrong_type_is_a_fault(starter, call, said):
    who = "who: Key = key_param(doc='', types=('actor',))"
    add_code(
        starter,
        f"class Mine(Sense):\n    {who}\n    @system('senses')\n    def go(self): self.notice({call})",
    )
    edit(starter, "archetypes/sentry.json", mine={"writes": {"who": "target"}})
    with pytest.raises(NodeError, match=said):
        world_in(starter).step()
