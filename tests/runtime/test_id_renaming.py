import pytest

from runtime import open_project
from runtime.names.id_renaming import follow_id
from studio.documents.level_ids import id_renamed

ROOM, TREE, SCENARIO = "levels/room.json", "trees/asks.json", "scenarios/here.json"


def project_naming(name, **more):
    """In which an agent, a zone, a mission, a tag and a mood are all called that."""
    condition = f"in_zone('{name}', \"{name}\") and has_tag(self, '{name}') and mission_done('{name}')"
    children = [
        {"type": "Assign", "params": {"script": f"foe = '{name}'; mood = '{name}'"}},
        {"type": "MoveTo", "params": {"goal": name}},
        {"type": "SetKey", "params": {"key": "foe", "value": name}},
        {"type": "SetKey", "params": {"key": "mood", "value": name}},
    ]
    guard = {"type": "Check", "params": {"condition": condition}}
    tree = {
        "keys": {"foe": {"type": "actor", "default": name}, "mood": {"type": "string", "default": name}},
        "root": {"type": "Sequence", "decorators": [guard], "children": children},
    }
    facts = [
        {"type": "zone", "agent": name, "zone": name},
        {"type": "key", "agent": "player", "key": "foe", "test": "==", "value": name},
        {"type": "key", "agent": "player", "key": "mood", "test": "==", "value": name},
    ]
    scenario = {"only": [name, "player"], "expect": [{"when": "never", "that": facts}]}
    own_room = scenario | {"room": [9, 9]}
    return open_project("blank").edited(
        {TREE: tree, SCENARIO: scenario, "scenarios/own.json": own_room, **more}
    )


def condition_in(changes):
    return changes[TREE]["root"]["decorators"][0]["params"]["condition"]


def test_an_agents_new_id_goes_wherever_it_means_an_entity_and_nowhere_else():
    changes = follow_id(project_naming("walker"), ROOM, "agents", "walker", "o'neil")
    assert set(changes) == {TREE, SCENARIO}
    assert condition_in(changes) == (
        "in_zone(\"o'neil\", \"walker\") and has_tag(self, 'walker') and mission_done('walker')"
    )
    assert [list(child["params"].values())[-1] for child in changes[TREE]["root"]["children"]] == [
        "foe = \"o'neil\"; mood = 'walker'",
        "o'neil",
        "o'neil",
        "walker",
    ]
    assert [key["default"] for key in changes[TREE]["keys"].values()] == ["o'neil", "walker"]
    zone, foe, mood = changes[SCENARIO]["expect"][0]["that"]
    assert (zone["agent"], zone["zone"], foe["value"], mood["value"]) == ("o'neil", "walker") * 2
    assert changes[SCENARIO]["only"] == ["o'neil", "player"]


def test_a_zones_or_a_missions_new_id_goes_only_where_that_kind_is_asked_about():
    zoned = follow_id(project_naming("a"), ROOM, "zones", "a", "b")
    assert condition_in(zoned) == "in_zone('a', 'b') and has_tag(self, 'a') and mission_done('a')"
    assert zoned[SCENARIO]["expect"][0]["that"][0] == {"type": "zone", "agent": "a", "zone": "b"}
    tasked = follow_id(project_naming("a"), ROOM, "missions", "a", "b")
    assert (list(tasked), condition_in(tasked)[-17:]) == ([TREE], "mission_done('b')")


def test_a_tree_that_the_level_does_not_use_keeps_an_id_that_another_level_has_too():
    project = project_naming("walker", **{"levels/twin.json": open_project("blank").documents[ROOM]})
    assert list(follow_id(project, ROOM, "agents", "walker", "bert")) == [SCENARIO]


def levels_with_an_exit(**trees):
    """Each has an agent with that tree. `outer` runs `leave` as a subtree."""
    documents = {
        f"levels/{name}.json": {
            "tiles": ["...", "..."],
            "things": [{"id": "exit", "at": [2, 1]}, {"id": f"{name} post", "at": [2, 0.5]}],
            "agents": [{"at": [1, 1], "tree": tree}],
        }
        for name, tree in trees.items()
    }
    leave = {"root": {"type": "MoveTo", "params": {"goal": "exit"}}}
    outer = {"root": {"type": "RunSubtree", "params": {"tree": "leave"}}}
    return open_project("blank").edited(
        documents | {"trees/leave.json": leave, "trees/flee.json": leave, "trees/outer.json": outer}
    )


def test_a_tree_follows_an_id_of_the_only_level_that_uses_it():
    changes = id_renamed(levels_with_an_exit(a="outer", b="flee"), "levels/a.json", ("things", 0), "door")
    assert set(changes) == {"levels/a.json", "trees/leave.json"}
    assert changes["trees/leave.json"]["root"]["params"]["goal"] == "door"


def test_levels_that_share_a_tree_which_names_an_id_are_renamed_together():
    project = levels_with_an_exit(a="outer", b="leave", c="flee")
    changes = id_renamed(project, "levels/a.json", ("things", 0), "door")
    assert set(changes) == {"levels/a.json", "levels/b.json", "trees/leave.json"}
    assert changes["levels/b.json"]["things"][0]["id"] == "door"
    with pytest.raises(ValueError, match=r"taken in levels/b\.json"):
        id_renamed(project, "levels/a.json", ("things", 0), "b post")
