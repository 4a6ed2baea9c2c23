"""Seeded input, pokes and live edits for the levels of the manor. Each is chosen from how the run stands."""

import copy

from runtime import EditAssets
from runtime.features.things.traits import ThingTraits
from runtime.names.asset_renaming import follow_name
from runtime.world.command import read_command
from tests.support.trees import key, node, tree

_ARCHETYPE_EDITS = (
    {"speed": 3},
    {"radius": 0.45},
    {"team": "rebels"},
    {"sight": None},
    {"suspicion": None},
    {"evidence": None},
    {"team_search": None},
    {"tracking": None},
    {"trails": {}},
    {"carried_light": {}},
    {"carried_light": None},
    {"sees_in_dark": 1},
    {"carries": ["lockpick"]},
    {"starts_as": "unconscious"},
    {"leaves_body": "never"},
    {"can_be_looted": True},
    {"sight": {"attitude": "any", "choose": "distance(self, candidate)"}},
    {"tree": None},
)


class ManorPlay:
    """A player and a designer who act at random."""

    def __init__(self, world, rng):
        self._world, self._rng = world, rng

    def commands(self):
        rng = self._rng
        made = rng.choices(
            [self._input, self._poke, self._edit, self._copy, self._rename], (20, 20, 4, 2, 1)
        )[0]()
        return [
            one if isinstance(one, EditAssets) else read_command(one, self._world.project) for one in made
        ]

    def _any(self, ids):
        return self._rng.choice(sorted(ids) or ["nobody"])

    def _near(self, own):
        at = self._world.entities[own].at if own in self._world.entities else (5, 5)
        return [part + self._rng.uniform(-1, 1) for part in at]

    def _input(self):
        world, rng = self._world, self._rng
        other, body = self._any(world.agents), self._any(world.out_of_play)
        thing = self._any(world.entities.keys() - world.agents.keys())

        def beside(own):
            return {"type": "Teleport", "point": self._near(own)}

        ability = rng.choice(["blackjack", "pebble", "water_flask"])
        choices = (
            [{"type": "GoTo", "point": self._near(thing)}],
            [{"type": "Steer", "direction": [rng.uniform(-1, 1), rng.uniform(-1, 1)]}],
            [{"type": "SetGait", "gait": rng.choice(["walk", "crouch", "sprint"])}, {"type": "Jump"}],
            [beside(thing), {"type": "UseThing", "thing": thing}],
            [beside(thing), {"type": "UseThing"}],
            [{"type": "UseThing"}],
            [beside(other), {"type": "Use", "ability": ability, "point": self._near(other)}],
            [beside(thing), {"type": "Use", "ability": ability, "point": self._near(thing)}],
            [beside(body), {"type": "PickUp", "load": body}],
            [beside(body), {"type": "UseThing"}],
            [beside(body), {"type": "LootBody", "target": body}],
            [{"type": "PutDown"}],
        )
        return [one | {"agent": "thief"} for one in rng.choice(choices)]

    def _poke(self):
        world, rng = self._world, self._rng
        agent, body, entity = (self._any(ids) for ids in (world.agents, world.out_of_play, world.entities))
        placed = things.placed if (things := ThingTraits.find(world)) else {}
        thing = self._any(placed)
        key = self._any(placed[thing].keys if placed else ())
        newcomer = {
            "archetype": self._any(world.project.library.names("archetypes")),
            "at": self._near(entity),
        }
        choices = (
            {"type": "KnockOut", "agent": agent, "seconds": rng.choice([0, 1, 3])},
            {"type": "BringRound", "agent": body},
            {"type": "Kill", "agent": rng.choice([agent, body])},
            {"type": "Remove", "entity": rng.choice([entity, body])},
            {"type": "Teleport", "agent": agent, "point": self._near(entity)},
            {"type": "Possess", "agent": agent, "on": rng.random() < 0.5},
            {"type": "PickUp", "agent": agent, "load": body},
            {"type": "UseThing", "agent": agent, "thing": thing},
            {"type": "SetThingKey", "thing": thing, "key": key, "value": rng.random() < 0.5},
            {"type": "SwitchCarriedLight", "agent": agent, "lit": rng.random() < 0.5},
            {"type": "MakeNoise", "point": self._near(agent), "kind": rng.choice(["bell", "pebble"])},
            {"type": "SetHour", "hour": rng.uniform(0, 23)},
            {"type": "SetTiles", "tiles": [[*map(int, self._near(entity)), rng.choice("#.")]]},
            {"type": "Spawn", "fields": newcomer},
        )
        return [rng.choice(choices)]

    def _edit(self):
        world, rng = self._world, self._rng
        documents = world.first_project.documents
        folder = rng.choice(["archetypes/", "trees/", "things/", "project", *[world.level.file] * 3])
        file = self._any(one for one in documents if one.startswith(folder))
        document = copy.deepcopy(documents[file])
        if folder == "archetypes/":
            document |= rng.choice(_ARCHETYPE_EDITS)
        elif folder == "trees/":
            rng.shuffle(document["root"].get("children", []))
        elif folder == "things/":
            document |= rng.choice([{"uses": {}}, {"blocks": {}}, {"light": {}}, {"tags": ["portable"]}])
        elif folder == "project":
            document["bodies_stay"] = rng.random() < 0.5
        else:
            self._edit_level(document)
        return [EditAssets({file: document})]

    def _copy(self):
        """A visitor copies a thing, and uses the copy."""
        original = self._any(self._world.level.things)
        copying = node("SpawnThing", id="copy", original=original, into="made", most_alive=2)
        root = node("Sequence", copying, node("UseThing", id="use", thing=key("made"), stay=0.5), id="top")
        files = {
            "trees/copier.json": tree(root, {"made": {"type": "actor"}}),
            "archetypes/copier.json": {"format": 1, "tree": "copier"},
        }
        fields = {"archetype": "copier", "at": self._near(self._any(self._world.agents))}
        return [EditAssets(files), {"type": "Spawn", "fields": fields}]

    def _rename(self):
        project = self._world.project
        old = self._any(project.library.names("archetypes"))
        renamed = project.edited(follow_name(project, "archetypes", old, f"{old}x"))
        moved = {
            f"archetypes/{old}.json": None,
            f"archetypes/{old}x.json": renamed.documents[f"archetypes/{old}.json"],
        }
        return [EditAssets(project.changes_to(renamed.edited(moved).documents))]

    def _edit_level(self, level):
        rng = self._rng
        placed = level[rng.choice(["agents", "things"])]
        index = rng.randrange(len(placed))
        match rng.randrange(5):
            case 0:
                del placed[index]
            case 1:
                placed[index]["at"] = self._near(self._any(self._world.agents))
            case 2:
                placed.append(placed[index] | {"id": "twin"})
            case 3:
                level.pop(rng.choice(["lighting", "daylight", "missions"]), None)
