"""A project's own senses, rules and commands in scenarios, schemas and lint."""

import json
from contextlib import closing

import pytest

from runtime import open_project
from runtime.lint.checking import check_project
from runtime.names.key_renaming import rename_key
from runtime.project.schemas import schema_of
from runtime.scenarios.knobs import knobs_of
from runtime.scenarios.lint import check_with_scenarios
from runtime.scenarios.pools import run_here, run_on
from runtime.scenarios.processes import Processes
from runtime.scenarios.series import Series
from tests.support.extending import SMELL_SECTION, add_code, add_examples, edit
from tests.support.scenarios import (
    FILE,
    GUARD,
    SCOUT,
    all_results,
    expect,
    fact,
    finished,
    folder_with,
    scenario,
)
from tests.support.trees import node, stub, tree, when

PULL = """
class Pull(Command, frozen=True):
    '''Sets an agent down behind the guard.'''

    agent: str
    target: str = "no agent"

    def apply(self, world):
        Teleport(self.agent, (1.5, 6.5)).apply(world)
"""
PULLED = {"time": 1, "type": "Pull", "agent": "scout"}
SMELLS = fact("stimulus", stimulus="smell", of="scout")


@pytest.fixture
def folder(tmp_path):
    expectations = expect("never", SMELLS, within=1), expect("eventually", SMELLS)
    folder = folder_with(tmp_path, it=scenario(*expectations, inputs=[PULLED]))
    add_examples(folder, "smell", "curfew", "mud", "steps")
    add_code(folder, PULL)
    edit(folder, "archetypes/guard.json", **SMELL_SECTION)
    return folder


def errors_in(project):
    return [str(one) for one in check_with_scenarios(project) if one.severity == "error"]


def test_a_scenario_gives_an_own_command_and_expects_an_own_sense_here_and_in_a_worker(folder):
    project = open_project(folder, trust=True)
    assert errors_in(project) == []
    here, series = list(run_here(Series(project))), Series(project)
    with closing(Processes(1)) as pool:
        assert list(run_on(pool, series)) == here
    assert [result.verdict for result in here] == ["passed"]


def test_a_scent_that_never_comes_fails_in_the_senses_own_words(folder):
    edit(folder, FILE, inputs=[])
    [result] = all_results(finished(open_project(folder, trust=True)))
    assert [failure.expected for failure in result.failures] == ["eventually: guard smells scout"]


def test_own_inputs_and_stimuli_are_checked_like_any_other(folder):
    agents = [GUARD | {"smell": None}, SCOUT]
    edit(folder, FILE, agents=agents, inputs=[PULLED | {"agent": "scot"}], expect=[expect("never", SMELLS)])
    assert errors_in(open_project(folder, trust=True)) == [
        f'{FILE}: inputs[0].agent: unknown agent "scot"; did you mean "scout"?',
        f'{FILE}: expect[0].that[0].stimulus: guard has no sense called "smell"',
    ]


def test_an_own_input_says_that_it_needs_trust(folder):
    edit(folder, "archetypes/guard.json", smell=None)  # Or its level would not load, for the same reason.
    assert any('unknown input "Pull"' in one and "--trust" in one for one in errors_in(open_project(folder)))


def test_an_own_senses_numbers_can_be_swept_and_its_keys_renamed(folder):
    project = open_project(folder, trust=True)
    assert knobs_of(project)["archetypes/guard:smell.range"].value == 3
    changes = rename_key(project, "trees/guard.json", "last_seen", "trace")
    assert changes["archetypes/guard.json"]["smell"]["writes"] == {"scent_at": "trace"}


def test_a_key_that_an_own_rule_names_counts_as_written(starter):
    add_examples(starter, "curfew")
    hides = [stub(name, on=[when(name, "both", ">", value=0)]) for name in ("bells", "gongs")]
    keys = {"goal": {"type": "point"}, "bells": {"type": "int"}, "gongs": {"type": "int"}}
    edit(starter, "trees/errand.json", **tree(node("Selector", *hides, stub("prowl")), keys))
    messages = [one.message for one in check_project(open_project(starter, trust=True))]
    assert [one for one in messages if "nothing writes" in one] == [
        "it reads gongs, which nothing writes and which has no default"
    ]


@pytest.mark.parametrize(
    ("kind", "own"), [("archetype", "Smell"), ("project", "Curfew"), ("scenario", "Pull")]
)
def test_a_projects_schema_has_its_own_types(skulk, folder, kind, own):
    status, out, _ = skulk("schema", kind, "--project", folder, "--trust")
    assert status == 0 and own in json.loads(out)["$defs"].keys() - schema_of(kind)["$defs"].keys()


def test_a_projects_schemas_have_its_own_nodes_and_query_steps(folder):
    add_code(folder, "class Nap(Task):\n    def update(self):\n        return Status.SUCCESS")
    project = open_project(folder, trust=True)
    assert '"Nap"' in json.dumps(schema_of("tree", project))
    steps = {cls.__name__ for cls in project.code.classes if cls.__module__.endswith(".steps")}
    assert len(steps) >= 2 and steps <= schema_of("query", project)["$defs"].keys()


def test_a_schema_is_refused_if_the_python_is_not_trusted_or_is_broken(skulk, folder):
    status, out, err = skulk("schema", "tree", "--project", folder)
    assert (status, out) == (2, "") and "--trust" in err
    add_code(folder, "print('hello')\nraise KeyError('lost')")
    status, out, err = skulk("schema", "tree", "--project", folder, "--trust")
    assert (status, out) == (2, "") and "nodes/mine.py" in err and "lost" in err
