import json

import pytest

from levels.examples import example_names
from tests.support.pinned import FILE, TURNS, hashes


@pytest.mark.parametrize("example", TURNS)
def test_an_example_runs_the_same_to_the_bit_on_every_machine(example):
    assert hashes(example) == json.loads(FILE.read_text())[example]


def test_every_example_that_has_enemies_is_pinned():
    assert set(example_names()) - set(TURNS) == {"blank"}
