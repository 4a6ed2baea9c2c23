"""Traces that were worked out from the manual, and that any engine must give."""

import json
from pathlib import Path

import pytest

from behaviours.trees.catalog import worldless_nodes

ROOT = Path(__file__).parents[2]
FILES = ("tests/samples/conformance.json", "docs/tracing/worked-traces.json")
CASES = [case for file in FILES for case in json.loads((ROOT / file).read_text())]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case_gives_its_exact_trace(case, skulk, tmp_path):
    for name, tree in {"main": case["tree"], **case.get("subtrees", {})}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(tree))
    settings = [f"--set={setting}" for setting in case["set"]]
    status, out, errors = skulk("trace", tmp_path / "main.json", "--frames", case["frames"], *settings)
    assert (status, out.splitlines()) == (0, case["trace"]), errors


def types_in(part):
    within = (one for field in ("decorators", "services", "children") for one in part.get(field, []))
    return {part["type"]}.union(*map(types_in, within))


def test_every_type_that_needs_no_world_has_a_worked_case():
    assert set().union(*(types_in(case["tree"]["root"]) for case in CASES)) == set(worldless_nodes())
