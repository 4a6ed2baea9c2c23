import json
from pathlib import Path

import pytest

from tests.support.trees import trace

CASES = json.loads((Path(__file__).parents[1] / "samples" / "conformance.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case_gives_its_exact_trace(case):
    assert trace(case["tree"], case["frames"], *case["set"]) == case["trace"]
