import re
from pathlib import Path

import pytest

from behaviours.trees.reference import reference_page
from runtime.project.project import built_in_nodes

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_node_reference_is_current():
    assert (ROOT / "docs/nodes.md").read_text("utf-8") == reference_page(built_in_nodes())


def test_the_python_examples_run():
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {"__name__": __name__})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
