"""Trees from BehaviorTree.CPP, in the commands and the inspector."""

import pytest

from behaviours.btcpp.xml_export import export_xml
from tests.support.btcpp import file_of, shape
from tests.support.maps import CORPUS_TREES


def trees_in(text):
    return [one for one in shape(text) if one[0] == "BehaviorTree"]


@pytest.mark.skipif(not CORPUS_TREES, reason="there is no corpus")
def test_every_tree_in_the_corpus_passes_check_and_exports_as_it_was(skulk, tmp_path):
    for index, path in enumerate(CORPUS_TREES):
        project, out = tmp_path / str(index), tmp_path / "out.xml"
        assert skulk("import", path, "--into", project)[0] == 0, path
        assert skulk("check", project)[0] == 0, path
        (main,) = (one.stem for one in (project / "trees").iterdir() if '"layout"' in one.read_text("utf-8"))
        status, said, _ = skulk("export-tree", project, main, "-o", out)
        before, after = path.read_text("utf-8"), out.read_text("utf-8")
        assert status == 0, path
        if "what it included" in said:
            assert all(tree[:4] in [one[:4] for one in trees_in(after)] for tree in trees_in(before)), path
        else:
            assert shape(after) == shape(before), path


def test_a_placeholders_ports_are_edited_in_the_inspector(skulk, open_studio, tmp_path):
    (tmp_path / "go.xml").write_text(file_of('<Action ID="Go" to="{goal}" speed="3" via="{door}"/>'))
    skulk("import", tmp_path / "go.xml", "--into", tmp_path / "game")
    studio = open_studio(tmp_path / "game")
    studio.window.context.open("trees/Main.json")
    studio.click_node("root")
    studio.fill("speed", "4.5")
    studio.choose("to", "door")
    studio.fill("Ports", "to, pace, via")
    studio.fill("Ports", "to, pace, mood")
    studio.click(studio.inspector.button("mood"))
    studio.fill("mood", "calm")
    project = studio.workspace.project
    assert (
        '<Action ID="Go" to="{door}" pace="4.5" mood="calm"/>'
        in export_xml(project.library, project.catalog, "Main")[0]
    )
