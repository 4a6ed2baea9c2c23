"""The schemas, as a validator reads them."""

from functools import cache

import pytest
from jsonschema import Draft202012Validator

from levels.examples import example_names
from runtime import open_project
from runtime.project.schemas import schema_of
from tests.support.extending import add_examples


@cache
def validator(kind):
    return Draft202012Validator(schema_of(kind))


@pytest.mark.parametrize("example", example_names())
def test_every_file_of_an_example_fits_its_schema(example):
    project = open_project(example)
    for file in (file for file in project.documents if file.endswith(".json")):
        kind = "project" if file == "project.json" else project.library.kind_of(file).noun
        errors = validator(kind).iter_errors(project.documents[file] | {"$schema": "../schemas/any.json"})
        assert [f"{file}: {error.json_path}" for error in errors] == []


def test_a_schema_finds_a_misspelt_parameter_deep_in_a_tree():
    def nested(node):
        for _ in range(12):
            node = {"type": "Sequence", "children": [node]}
        return {"root": node}

    assert validator("tree").is_valid(nested({"type": "Wait", "params": {"seconds": 1}}))
    assert not validator("tree").is_valid(nested({"type": "Wait", "params": {"seconds": 1, "scends": 2}}))


def test_a_placed_agent_has_a_projects_own_senses(starter):
    add_examples(starter, "smell")
    project = open_project(starter, trust=True)
    for kind in ("level", "stamp", "scenario"):
        assert "smell" in schema_of(kind, project)["$defs"]["PlacedAgent"]["properties"]
    assert not validator("level").is_valid({"agents": [{"at": [1, 1], "speed": "fast"}]})
