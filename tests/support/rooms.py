"""A furnished room, and a second level whose ids and characters clash with it."""

from runtime import open_project

VAULT, YARD = "levels/vault.json", "levels/yard.json"
GLASS = {"name": "glass", "blocks_movement": True, "height": 2.0}
LEVELS = {
    VAULT: {
        "format": 1,
        "legend": {"k": GLASS},
        "tiles": [
            "####################",
            "#..................#",
            "#.####kk##.........#",
            "#.#......#.........#",
            "#.#.....=#.........#",
            "#.#......#.........#",
            "#.#......#.........#",
            "#.###+####.........#",
            "#..................#",
            "#..................#",
            "#..................#",
            "#..................#",
            "#..................#",
            "####################",
        ],
        "patrols": {"round": {"points": [{"at": [3.5, 3.5], "facing": 0}, [5.5, 10.5]]}},
        "agents": [
            {
                "id": "guard",
                "archetype": "walker",
                "at": [4.5, 4.5],
                "patrol": "round",
                "sight": None,
                "keys": {"target": "idol", "last_seen": [7.5, 5.5]},
            },
            {"id": "thief", "archetype": "player", "at": [16.5, 11.5]},
        ],
        "things": [{"id": "idol", "at": [7.5, 3.5]}, {"id": "exit", "kind": "marker", "at": [14.5, 2.5]}],
        "zones": [
            {"id": "door", "at": [5, 7], "size": [1, 1], "opened_by": ["plate"], "unlocked_by": ["lever"]},
            {"id": "plate", "at": [4, 6], "size": [3, 3]},
            {"id": "lever", "at": [16, 3], "size": [1, 1]},
        ],
    },
    YARD: {
        "format": 1,
        "legend": {"k": {"name": "moss", "cost": 2}},
        "tiles": ["#" * 26, "#kk" + "." * 22 + "#", *["#" + "." * 24 + "#"] * 15, "#" * 26],
        "patrols": {"round": {"points": [[2.5, 15.5]]}},
        "agents": [{"id": "guard", "archetype": "walker", "at": [2.5, 15.5], "patrol": "round"}],
        "things": [{"id": "idol", "at": [4.5, 15.5]}],
        "zones": [{"id": "plate", "at": [22, 1], "size": [2, 2]}],
    },
}
ROOM = (2.2, 2.2), (9.8, 10.8)  # A box round the room, and the yard before its door.


def with_rooms():
    project = open_project("blank")
    return project.edited(
        LEVELS | {"project.json": project.documents["project.json"] | {"start_level": "vault"}}
    )
