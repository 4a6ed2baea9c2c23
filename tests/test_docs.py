import json
import math
import re
import shlex
import shutil
from pathlib import Path

import msgspec
import pytest
import typer

from behaviours.assets.problems import Report
from behaviours.trees.reference import reference_page
from levels.level import read_level
from runtime import GoTo, MakeNoise, Use, World, open_project
from runtime.lint.checking import check_project
from runtime.lint.media import check_media
from runtime.project.media import MediaFile
from runtime.project.own_code import built_in_functions, built_in_nodes
from runtime.project.project import Project
from runtime.scenarios.edits import KeptEdit, undone
from studio.cli.app import app
from tests.support import bodies
from tests.support.maps import layer, tmx
from tests.support.media import png
from tests.support.queries import asking
from tests.support.scenarios import all_results, finished, project_with
from tests.support.things import GAP, PLAYER, keys_of, thing, using, world_with
from tests.support.trees import KEYS, Run, key, node, stub, tree
from tests.support.worlds import REST, project

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


COMMANDS = typer.main.get_command(app).commands
# These need a window, a running game, a cluster or minutes, so here their flags are only looked up.
NOT_RUN = re.compile(r"^skulk (attach|play|studio|test courtyard$)|--scheduler|--standalone")


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [text for kind, text in found if kind == language]


def shell_lines(page):
    return [line.partition("#")[0].strip() for text in blocks(page, "sh") for line in text.splitlines()]


def test_the_node_reference_is_current():
    assert (ROOT / "docs/nodes.md").read_text("utf-8") == reference_page(
        built_in_nodes(), built_in_functions()
    )


def test_the_python_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = blocks("docs/python.md", "python")
    assert examples
    for example in examples:
        exec(example, {"__name__": __name__})


def test_the_examples_of_trees_in_a_game_run_one_after_another(monkeypatch):
    monkeypatch.chdir(ROOT)
    exec("\n".join(blocks("docs/embedding.md", "python")), {"__name__": __name__})


def test_the_example_of_a_project_in_a_game_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    [example] = blocks("docs/own-game.md", "python")
    exec(example, {"__name__": __name__})


def test_the_example_nodes_load_and_run(starter):
    (starter / "nodes").mkdir()
    examples = blocks("docs/own-nodes.md", "python")
    for index, example in enumerate(examples):
        (starter / f"nodes/example{index}.py").write_text(example)
    root = node(
        "Sequence",
        node("Brood", seconds=0.1, grudge="n"),
        node("Halve", value=key("n"), half="x", on=[node("Fumble", chance=0)]),
        node(
            "Selector",
            stub("alone", on=[node("Outnumbered", within=0.1, others=1)]),
            stub("crowded", on=[node("Outnumbered", within=100, others=1)]),
        ),
    )
    (starter / "trees/errand.json").write_text(json.dumps(tree(root, KEYS | {"goal": {"type": "point"}})))
    world = World(open_project(starter, trust=True))
    world.step(9)
    assert (world.agents["thief"].keys["n"], world.agents["thief"].keys["x"]) == (1, 0.5)
    assert [event.subject for event in world.events("thief") if event.kind == "start"][-1] == "crowded"


def test_the_example_query_and_scenario_run(skulk, tmp_path):
    skulk("new", game := tmp_path / "game", "--from", "courtyard")
    (edit, scenario), (query,) = blocks("docs/scenarios.md", "json"), blocks("docs/queries.md", "json")
    (game / "scenarios/example.json").write_text(scenario)
    assert skulk("test", game, "--scenario", "example")[1].endswith("1 of 1 run passed\n")
    before, lost = undone(open_project(game), msgspec.json.decode(edit, type=KeptEdit))
    assert not lost and list(before.changes_to(open_project(game).documents)) == ["trees/guard.json"]
    world = World(asking(json.loads(query.replace("threat", "last_seen"))))
    world.step()
    (agent,) = world.agents.values()
    assert 3 <= math.dist(agent.keys["goal"], agent.keys["last_seen"]) <= 12


def test_the_example_invariant_passes_and_is_explored(skulk, tmp_path):
    skulk("new", game := tmp_path / "game", "--from", "practice")
    (game / "scenarios").mkdir(exist_ok=True)
    (game / "scenarios/rule.json").write_text(*blocks("docs/explore.md", "json"))
    assert skulk("test", game)[0] == 0
    assert "1 invariant checked" in skulk("explore", game, "--runs", 1)[1]


def test_the_example_route_exists_but_is_not_a_quick_one():
    (text,) = blocks("docs/sneak.md", "json")
    (result,) = all_results(finished(project_with(json.loads(text))))
    assert result.verdict == "passed"


def test_the_example_machine_is_alert_for_three_seconds():
    (root,) = blocks("docs/state-machines.md", "json")
    run = Run(tree(json.loads(root), {"alarm": {"type": "bool"}}))
    assert run.step(10) + run.step(180, alarm=True) == ["start calm", "abort calm", "start alert"]
    assert run.step(60) == ["success alert", "start calm"]


def test_the_example_look_and_art_are_read_with_no_problem():
    (look, art), report = blocks("docs/art.md", "json"), Report()
    pictured = Project({"looks/lord.json": json.loads(look)})
    assert not check_media(pictured.edited({"art/lord.png": MediaFile(png(288, 64))}))
    level = read_level({"tiles": ["####", "#..#"], **json.loads(f"{{{art}}}")}, "keep.json", report, ())
    assert not report.problems and level.art.numbers == {"a": {0, 1, 4, 8}}


def test_the_example_guard_wakes_the_unconscious_and_hides_the_dead():
    blackjack, root, uses = map(json.loads, blocks("docs/bodies.md", "json"))
    agents = [
        bodies.guard((7.5, 5.5), tree=None, starts_as="unconscious"),
        bodies.guard((2.5, 1.5), tree=None, id="victim"),
        bodies.guard((9.5, 5.5), id="corpse", starts_as="dead", tree=None),
        bodies.thief((1.5, 1.5)),
        {"id": "medic", "at": [2.5, 5.5], "team": "thieves", "sight": {"range": 12, "lose_range": 12}},
    ]
    more = {"kinds": {"pit": {"uses": uses}}, "things": [thing("pit", (12, 8))], "root": root}
    world = bodies.world_of(*agents, blackjack=blackjack, **more)
    bodies.strike(world)
    world.step(600)
    assert bodies.told(world, "knocked_out") == [("victim", "thief", None)]
    assert bodies.told(world, "woke") == [("guard", "medic", None)]
    assert bodies.told(world, "stowed") == [("medic", "corpse", "pit")]


def test_the_example_lever_and_well_work():
    lever, well = map(json.loads, blocks("docs/things.md", "json"))
    things = [lever, thing("door", GAP, id="gate"), thing("well", (3.5, 4.5))]
    thirsty = {"trees/main.json": tree(using(tag="well"), {"thirst": {"type": "float", "default": 1}})}
    world = world_with([{"at": [3.5, 3.5]}], things, kinds={"well": well}, extra=thirsty)
    world.step(150)
    assert world.agents["a0"].keys["thirst"] == 0
    assert keys_of(world, "well") == {"buckets": 2} and not check_project(world.project)


def test_the_example_dog_follows_the_example_scent():
    leaves, tracks, branch = map(json.loads, blocks("docs/trails.md", "json"))
    thief, dog = {"at": [3.5, 3.5], **PLAYER, **leaves}, {"at": [4.5, 5], "tracking": tracks["tracking"]}
    main = tree({"type": "Selector", "children": [branch, REST]}, {"trail_at": {"type": "point"}})
    world = World(project([thief, dog], extra={"trees/main.json": main}))
    world.send(GoTo("thief", (16, 3)))
    world.step(400)
    assert math.dist(world.agents["a1"].at, (16, 3)) < 2


def test_the_example_pair_patrol_abreast():
    (main,) = blocks("docs/formations.md", "json")
    pair = [{"id": "north", "at": [3, 3]}, {"at": [3, 4], "keys": {"leader": "north"}}]
    patrols = {"round": {"points": [{"at": [17, 3]}, {"at": [3, 3]}]}}
    pair = [agent | {"patrol": "round"} for agent in pair]
    world = World(project(pair, patrols=patrols, extra={"trees/main.json": json.loads(main)}))
    world.step(120)
    assert world.agents["a1"].at == pytest.approx((world.agents["north"].at[0], 4.2), abs=0.1)
    assert not check_project(world.project)


def test_the_example_guard_lights_a_lamp_that_is_out():
    sense, branch, amiss = blocks("docs/evidence.md", "json")
    types = {"evidence_kind": "string", "evidence": "actor", "evidence_at": "point", "culprit": "actor"}
    keys = {name: {"type": kind} for name, kind in types.items()}
    root = {"type": "Selector", "children": [json.loads(branch), REST]}
    guard = {"at": [3.5, 3.5], "sight": {}, **json.loads(f"{{{sense}}}")}
    kinds = {"torch": {"extends": "lamp", **json.loads(f"{{{amiss}}}")}}
    lamp = thing("torch", (7.5, 3.5), keys={"lit": False}, amiss={"lamp_out": True})
    world = world_with([guard], [lamp], kinds=kinds, extra={"trees/main.json": tree(root, keys)})
    world.step(240)
    assert keys_of(world, "torch")["lit"] and world.agents["a0"].keys["evidence"] is None


def test_the_example_levels_of_alert_leave_a_guard_wary_after_a_shout():
    (section,) = blocks("docs/perception.md", "json")
    levels = {"alertness": {"type": "enum", "values": ["calm", "wary", "searching", "hunting"]}}
    guard = {"at": [3.5, 3.5], "hearing": {}, **json.loads(f"{{{section}}}")}
    world = World(project([guard], extra={"trees/main.json": tree(REST, levels)}))
    world.send(MakeNoise((6, 3), kind="shout"))
    for frames, level in ((1, "hunting"), (9 * 60, "searching"), (60 * 60, "wary")):
        world.step(frames)
        assert world.agents["a0"].keys["alertness"] == level


def test_the_example_lights_shine_and_the_water_arrow_puts_one_out():
    level, candle, bearer, arrow = map(json.loads, blocks("docs/light.md", "json"))
    agents = [{"at": [3.5, 3.5], "abilities": ["water"], "keys": {"torch_lit": True}, **bearer}]
    extra = {"abilities/water.json": arrow, "trees/main.json": tree(REST, {"torch_lit": {"type": "bool"}})}
    world = world_with(agents, [thing("candle", (8.5, 8.5))], kinds={"candle": candle}, extra=extra, **level)
    light_at = world.agents["a0"].surroundings.light_at
    assert list(map(light_at, ("a0", "candle", (15, 9), (15, 3)))) == pytest.approx([1, 0.9, 0, 0.05])
    world.send(Use("a0", "water", (8.5, 8.5)))
    world.step(60)
    assert light_at("candle") == 0.3


def test_the_example_routine_sends_a_servant_to_the_kitchen_in_the_evening():
    (servant,) = map(json.loads, blocks("docs/routines.md", "json"))
    extra = {"trees/servant.json": tree(node("FollowRoutine"))}
    things = [{"id": "kitchen", "kind": "marker", "at": [5, 3]}]
    world = World(project([servant | {"at": [3, 3]}], extra=extra, things=things, daylight={"start": 19}))
    world.step(90)
    assert world.agents["a0"].at[0] > 4.4 and round(world.agents["a0"].facing) == 90


def test_the_example_weather_starts_clear_and_the_example_boss_has_two_phases():
    (level,), (boss,) = (map(json.loads, blocks(f"docs/{page}.md", "json")) for page in ("weather", "combat"))
    world = World(project([boss | {"at": [3, 3]}], **level))
    assert {world.air_at(60 * second).sight for second in (0, 60, 100)} == {1, 0.85, 0.3}
    assert [world.agents["a0"].spec.archetype.boss.phase_at(share) for share in (0.7, 0.6)] == [1, 2]


def test_no_page_has_python_or_json_that_is_not_run():
    pages = {kind: [page.name for page in PAGES if blocks(page, kind)] for kind in ("python", "json")}
    assert pages == {
        "python": ["embedding.md", "extending.md", "own-game.md", "own-nodes.md", "protocol.md", "python.md"],
        "json": [
            "art.md",
            "bodies.md",
            "combat.md",
            "debugger.md",
            "evidence.md",
            "explore.md",
            "extending.md",
            "formations.md",
            "light.md",
            "perception.md",
            "queries.md",
            "routines.md",
            "scenarios.md",
            "searching.md",
            "sneak.md",
            "state-machines.md",
            "things.md",
            "trails.md",
            "weather.md",
        ],
    }


def test_the_example_trace_prints_what_is_shown(skulk, monkeypatch):
    monkeypatch.chdir(ROOT)
    (line,), (shown,) = shell_lines("docs/trees.md"), blocks("docs/trees.md", "")
    assert skulk(*shlex.split(line)[1:]) == (0, shown, "")


def test_the_shell_examples_run(skulk, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "docs/tracing", "docs/tracing")
    Path("castle.tmx").write_text(tmx(layer("walls", "1,0,0,\n0,0,1")))
    Path("patrol.xml").write_text(
        '<root BTCPP_format="4"><BehaviorTree ID="A"><AlwaysSuccess/></BehaviorTree></root>'
    )
    for name in ("game", "my-game"):
        skulk("new", name, "--from", "practice")
    lines = [line for page in PAGES for line in shell_lines(page) if line.startswith("skulk ")]
    for line in (line for line in lines if not NOT_RUN.search(line)):
        status, _, said = skulk(*shlex.split(re.sub(r"--seeds \d+", "--seeds 1 --jobs 1", line))[1:])
        assert status in ((0, 1) if "--sweep" in line else (0,)), f"{line}: {said}"
    assert all(map(Path.exists, map(Path, ("my-game.skulk", "runs.csv", "guard.svg", "guard.xml"))))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_flag_and_benchmark_that_is_named_exists(page):
    text = page.read_text("utf-8")
    for name, rest in re.findall(r"(?:^|`)skulk ([a-z][\w-]*)([^`\n]*)", text, re.MULTILINE):
        flags = {flag for param in COMMANDS[name].params for flag in param.opts}
        assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", rest)) <= flags, f"skulk {name}{rest}"
    for module in re.findall(r"python -m (tests[\w.]+)", text):
        assert (ROOT / f"{module.replace('.', '/')}.py").exists()


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", PAGES[0].read_text("utf-8")))
    assert linked == {page.name for page in PAGES[1:]}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], file
