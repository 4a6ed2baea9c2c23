import math
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from behaviours.projects.archetypes import Look
from runtime import Use, World
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.combat.view.shards import cells_of
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg.ability_fields import DamageType
from runtime.features.rpg.item_commands import SpawnItem
from runtime.features.rpg.player.pointing import drop_labels
from runtime.features.rpg.view.casts import spell_of
from runtime.features.rpg.view.colours import DAMAGE_COLOURS
from runtime.recording.recorder import Recorder
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene
from tests.runtime.view.test_drawing import differing, picture
from tests.support.delver import caves, pit, wearing
from tests.support.worlds import room

pytestmark = pytest.mark.usefixtures("qapp")
MAGE = {
    "archetypes/mage.json": {
        "team": "monsters",
        "abilities": ["fireball", "meteor"],
        "creature": {"stats": {"mana": 100}},
    }
}


def test_a_fight_looks_in_the_past_as_it_did():
    tiles = room(26, 20)
    tiles[11] = tiles[11][:13] + "B&" + tiles[11][15:]
    character = wearing({"ignite_chance": 100, "mana": 100}, talents={"fireball": 1}, experience=115)
    world, *_ = pit(("rat", 4), ("ogre", 5), ("skeleton", 3), ("slime", 7), character=character, tiles=tiles)
    recorder, scene, seen, shown = Recorder(world), Scene(), {}, set()
    recorder.send(SpawnItem((12.0, 8.0), quality="epic"))
    for frame in range(200):
        if frame % 6 == 2:
            seen[frame] = picture(world, scene)
            shown |= {event.kind for event in world.recent}
        if frame in (5, 35, 95):
            recorder.send(Use("hero", "fireball" if frame < 90 else "attack", (14.0, 10.0)))
        recorder.step()
    assert {"launch", "blast", "blow", "shatter", "level_up", "sweep"} <= shown
    past = RecordedSnapshot(recorder.recording, world)
    for frame, live in reversed(seen.items()):
        assert differing(live, picture(past.go_to(recorder.recording.start_of(frame)), scene)) < 12, frame


def test_each_look_and_each_rarity_has_its_own_picture():
    kinds = [{"look": look} for look in get_args(Look)]
    kinds += [{"creature": {"rarity": rarity}} for rarity in ("elite", "boss")]
    pictures = [picture(pit(("rat", 4, kind))[0], camera=Camera(120, 120, 14, 9.5, 40)) for kind in kinds]
    assert min(differing(*pair) for pair in combinations(pictures, 2)) > 150


def test_a_monster_is_drawn_the_same_among_hundreds():
    crowd = [("rat", 0, {"at": [16 + n % 20 * 0.6, 4 + n // 20 * 0.6]}) for n in range(300)]
    camera = Camera(600, 400, 19, 10, 30)
    alone, among = (picture(pit(("skeleton", 2), *more)[0], camera=camera)[:, 60:150] for more in ((), crowd))
    assert (
        differing(alone, among) == 0 and differing(alone, picture(pit()[0], camera=camera)[:, 60:150]) > 200
    )


def test_an_augment_changes_the_colour_of_the_heros_spell_and_not_of_a_monsters():
    ranks = {"fireball": 3, "kindling": 2, "storm_core": 1}
    world, *_ = pit(("mage", 8), character=wearing({}, level=6, talents=ranks), edits=MAGE)
    recorder = Recorder(world)
    recorder.send(Use("hero", "fireball", (10.0, 19.0)))
    recorder.send(Use("m0", "fireball", (18.0, 0.0)))
    for _ in range(110):
        recorder.step()
    past = RecordedSnapshot(recorder.recording, world).go_to(recorder.recording.start_of(109))
    kinds = ("launch", "impact", "blast")
    for snapshot in (world, past):
        events = [one for one in snapshot.recent if one.kind in kinds]
        found = {(one.kind, round(one.detail[0][0]), spell_of(snapshot, one).damage_type) for one in events}
        assert found == {(kind, *own) for kind in kinds for own in ((10, "lightning"), (18, "fire"))}


def test_a_monsters_lob_is_warned_of_though_the_hero_knows_that_spell():
    def lobbed(ranks):
        world, hero, _ = pit(("mage", 9), character=wearing({}, level=30, talents=ranks), edits=MAGE)
        world.send(Use("m0", "meteor", (19.0, 17.0)))
        while not any(one.kind == "launch" for one in world.recent) and world.frame < 200:
            world.step()
        world.step(20)
        return "meteor" in abilities_of(hero.spec), picture(world, camera=Camera(160, 160, 19, 17, 20))

    ranks = {"fireball": 3, "kindling": 3, "flame_lash": 3, "cinder_skin": 3}
    (knows, with_it), (other_knows, without) = lobbed(ranks | {"meteor": 1}), lobbed(ranks)
    assert knows and not other_knows and differing(with_it, without) == 0


def test_each_type_of_damage_has_its_own_colour():
    assert len({DAMAGE_COLOURS[kind] for kind in get_args(DamageType)}) == len(get_args(DamageType))


@pytest.mark.parametrize("impact", [(0.0, 0.5), (1.0, 1.0), (0.3, 0.0), (0.5, 0.5)])
def test_shards_tile_the_square_and_are_smallest_at_the_impact(impact):
    near, far = [], []
    for seed in range(20):
        cells = sorted(cells_of(impact, seed), key=lambda cell: math.dist(np.mean(cell, 0), impact))
        areas = [
            abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in (np.array(cell).T for cell in cells)
        ]
        assert sum(areas) == pytest.approx(1) and len(cells) > 8
        near, far = near + areas[:3], far + areas[-3:]
    assert 3 * np.mean(near) < np.mean(far)


def test_labels_of_loot_in_a_heap_never_overlap():
    world, _ = pit()
    for _ in range(5):
        world.send(SpawnItem((14.0, 10.0)))
    world.apply_commands()
    image = QImage(600, 400, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        view = Scene().paint(painter, world, Camera(600, 400, 14, 10, 40), DARK)
    boxes = [box for box, _ in drop_labels(view.labels.placed)]
    assert len(boxes) == 5 and not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_a_broken_tile_is_repainted_without_the_rest_of_the_cave():
    world, scene = World(caves(size=48, count=0), "caves"), Scene()
    row, column = np.argwhere(world.grid.strength)[0].tolist()
    camera = Camera(900, 600, column, row, 40)
    before, kept = picture(world, scene, camera), {*map(id, (old := dict(scene.terrain._patches)).values())}
    world.lay_tiles({(column, row): "."})
    after = picture(world, scene, camera)
    assert differing(after, picture(world, Scene(), camera)) == 0 and differing(before, after) > 300
    assert len(kept & {*map(id, scene.terrain._patches.values())}) >= len(old) - 4 > 0
