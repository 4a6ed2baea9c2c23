import numpy as np
import pytest
from PySide6.QtCore import QPointF

from runtime import World, open_project
from runtime.debugging.recorded import RecordedSnapshot
from runtime.features.combat.commands import Use
from runtime.features.combat.harm import hurt
from runtime.features.orders.player.aiming import agents_at
from runtime.features.rpg.character import Character
from runtime.features.rpg.player.pointing import target_at
from runtime.features.rpg.player.portrait import own_art_of_hero
from runtime.lint.media import check_media
from runtime.packing.exporting import export_game
from runtime.project.media import MediaFile
from runtime.recording.recorder import Recorder
from runtime.view import own_sprites
from runtime.view.appearance import appearance_type
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.layer import hiding_switch
from runtime.view.own_art import art_of
from runtime.view.picking import pictured_at
from runtime.view.recent_events import RecentEvents
from runtime.view.scene import Scene
from runtime.world.commands import Spawn, Steer
from tests.support.delver import pit
from tests.support.gamer import field
from tests.support.media import png
from tests.support.sheets import (
    CAMERA,
    NOSE,
    box_in,
    colour_of,
    drawn,
    exported,
    frames_in,
    sheet_files,
    sheet_picture,
)
from tests.support.worlds import room

pytestmark = pytest.mark.usefixtures("qapp")
TAGS = [("idle", 0, 0), ("walk_down", 1, 2), ("walk_right", 3, 4), ("attack", 5, 8), ("hurt", 9, 9)]
SHEET = sheet_files(exported([*TAGS, ("death", 10, 12), ("kick", 13, 13)]))
HERO = {"id": "hero", "archetype": "swordsman", "at": [10.5, 10.5], "look": "art/lord.json"}
PLAIN = {"id": "one", "at": [10.5, 10.5], "look": "art/one.png"}
RED, MAGENTA, FIRST = 0xFFFF0000, 0xFFFF00FF, colour_of(0)


def stage(*agents, things=(), look=None, files=None):
    files = SHEET | {"art/one.png": sheet_picture(1), "art/red.png": MediaFile(png(8, 8))} | (files or {})
    if look:
        files["looks/own.json"] = {"picture": "art/one.png"} | look
    return field("duel", list(agents), tiles=room(22, 20), things=list(things)).edited(files)


def shown_over(world, frames):
    """The sheet's frames in the order that they are drawn."""
    seen, scene = [], Scene()
    for _ in range(frames):
        world.step()
        seen += frames_in(drawn(world, Camera(80, 100, *world.bodies.position(0), 40), scene))
    return [frame for frame, before in zip(seen, [None, *seen], strict=False) if frame != before]


def test_a_picture_serves_an_archetype_those_that_extend_it_a_placed_agent_and_a_thing():
    files = {"archetypes/lord.json": {"look": "art/red.png"}, "archetypes/heir.json": {"extends": "lord"}}
    agents = [{"archetype": "heir", "at": [7.5, 10.5]}, {"look": "art\\red.png", "at": [10.5, 10.5]}]
    pixels = drawn(World(stage(*agents, things=[{"at": [13.5, 10.5], "look": "art/red.png"}], files=files)))
    assert pixels[150, 80] == pixels[150, 200] == pixels[150, 320] == RED


def test_an_upright_picture_is_mirrored_and_a_top_down_one_turns():
    def nose_from_body(facing, **look):
        pixels = drawn(World(stage(PLAIN | {"facing": facing, "look": "own"}, look=look | {"height": 2})))
        nose, body = (np.reshape(box_in(pixels, colour), (2, 2)).mean(0) for colour in (NOSE, FIRST))
        x, y = nose - body
        return ("right" if x > 0 else "left") if abs(x) > abs(y) else ("down" if y > 0 else "up")

    assert [nose_from_body(facing) for facing in (0, 90, 180)] == ["right", "right", "left"]
    assert nose_from_body(180, mirror=False) == nose_from_body(180, faces="left") == "right"
    assert [nose_from_body(facing, view="top_down") for facing in (0, 90, 180)] == ["right", "down", "left"]
    assert nose_from_body(0, view="top_down", faces="up") == "down"


@pytest.mark.parametrize(("ratio", "scale"), [(1, 40), (2, 40), (2, 160)])
def test_a_look_has_its_height_and_its_anchor_and_pixel_art_stays_crisp(ratio, scale):
    look, camera = {"height": 3.2, "anchor": [4, 8]}, Camera(600, 600, 10.5, 10.5, scale)
    pixels = drawn(World(stage(things=[PLAIN | {"look": "own"}], look=look)), camera, ratio=ratio)
    middle, half = 300 * ratio, round(1.6 * scale * ratio)
    assert box_in(pixels, FIRST) == (middle, middle - half, middle + half, middle + half)
    assert set(pixels[middle + 2, middle : middle + half + 4].tolist()) == {FIRST, NOSE}
    smooth = World(stage(things=[PLAIN | {"look": "own"}], look=look | {"scaling": "smooth"}))
    assert len(set(drawn(smooth, camera, ratio=ratio)[middle + half // 4, middle : middle + half + 4])) > 3


def test_a_trimmed_and_padded_frame_is_drawn_where_the_whole_one_is():
    whole = exported([], count=1, as_array=True)
    trimmed = exported([], count=1, as_array=True)
    trimmed["frames"][0] |= {
        "frame": {"x": 5, "y": 1, "w": 14, "h": 18},
        "trimmed": True,
        "spriteSourceSize": {"x": 4, "y": 0, "w": 12, "h": 16},
    }
    one = drawn(World(stage(HERO, files=sheet_files(whole))))
    other = drawn(World(stage(HERO, files=sheet_files(trimmed, sheet_picture(1, margin=2)))))
    assert frames_in(one) == [0] and (one == other).all()


def test_a_sheet_shows_walking_attacking_being_hurt_and_dying():
    world = World(stage(HERO))
    hero = world.agents["hero"]
    assert shown_over(world, 2) == [0]
    world.send(Steer("hero", (1, 0)))
    assert set(shown_over(world, 14)) == {3, 4}
    world.send(Steer("hero", (0, 1)))
    assert set(shown_over(world, 30)[-2:]) == {1, 2}
    world.send(Steer("hero", (0, 0)))
    world.send(Use("hero", "sword"))
    assert shown_over(world, 90) == [5, 6, 7, 8, 0]
    world.send(Use("hero", "kick"))
    assert shown_over(world, 80) == [13, 0]
    hurt(hero, 1e6, "", (0, 0), None)
    assert shown_over(world, 30) == [10, 11, 12]


def test_a_wound_flashes_plays_its_animation_and_shows_a_bar_over_the_head():
    world = World(stage(HERO, files=sheet_files(exported(TAGS, duration=300))))
    hurt(world.agents["hero"], 1, "", (0, 0), None)
    assert frames_in(drawn(world)) == []
    assert shown_over(world, 25) == [9, 0]
    pixels = drawn(world)
    assert 0 < box_in(pixels, FIRST)[1] - box_in(pixels, int(f"ff{DARK.healing[1:]}", 16))[3] < 12


def test_a_picture_with_no_death_lies_down_and_so_does_one_that_was_spawned():
    world = World(stage(files={"archetypes/lord.json": {"look": "art/one.png"}}))
    world.send(Spawn({"archetype": "lord", "at": [10.5, 10.5]}))
    world.step()
    hurt(world.agents["lord"], 1e6, "", (0, 0), None)
    for _ in range(90):
        world.step()
    rows, columns = np.nonzero(((pixels := drawn(world)) >> 16 & 255 > 120) & (pixels & 0xFFFF < 0x1800))
    assert np.ptp(columns) > 1.7 * np.ptp(rows) > 20


def test_the_past_is_drawn_pixel_for_pixel_as_it_was_and_the_run_is_as_without_art():
    # From 13.5 it would stop on the very edge of a pixel, which a recording's float32 rounds the other way.
    foe = {"id": "foe", "archetype": "knight", "at": [13.51, 10.5], "facing": 180, "health": 30}
    foe["abilities"] = ["longsword"]  # With no shield, so that it dies.
    world = World(
        stage(HERO, foe | {"look": "art/lord.json"}, things=[{"at": [8, 9], "look": "art/lord.json"}])
    )
    plain = World(stage(HERO | {"look": "person"}, foe, things=[{"at": [8, 9]}]))
    recorder, scene, seen = Recorder(world), Scene(), {}
    for frame in range(330):
        if frame % 5 == 2:
            seen[frame] = drawn(world, scene=scene)
        if frame % 50 == 5:
            for run in (recorder, plain):
                run.send(Use("hero", "sword"))
        recorder.step()
        plain.step()
    assert world.state_hash() == plain.state_hash()
    past, colours = RecordedSnapshot(recorder.recording, world), [NOSE, *map(colour_of, range(14))]
    assert {0, 5, 6, 7, 8, 12} <= {frame for live in seen.values() for frame in frames_in(live)}
    for frame, live in reversed(seen.items()):
        then = drawn(past.go_to(recorder.recording.start_of(frame)), scene=scene)
        is_art = np.isin(live, colours) | np.isin(then, colours)
        assert (live == then)[is_art].all(), frame


def test_what_is_lower_on_the_screen_is_in_front_and_flat_things_lie_under_all():
    def at_middle(y, view):
        thing = {"at": [10.5, y], "look": "own"}
        look = {"picture": "art/red.png", "view": view, "height": 3, "anchor": [4, 4]}
        return drawn(World(stage(PLAIN, things=[thing], look=look)))[145, 200]

    assert [at_middle(11, "upright"), at_middle(10, "upright"), at_middle(11, "top_down")] == [
        RED,
        FIRST,
        FIRST,
    ]


def test_a_tall_picture_is_drawn_while_its_foot_is_out_of_view():
    look = {"picture": "art/red.png", "view": "upright", "height": 9}
    assert drawn(World(stage(things=[{"at": [10.5, 18.5], "look": "own"}], look=look)))[150, 200] == RED


@pytest.mark.parametrize("look", ["art/gone.png", "art/bad.png", "art/bad.json", "nothing", "own"])
def test_a_look_that_cannot_be_shown_is_a_placeholder(look):
    files = {"art/bad.png": MediaFile(b"no"), "art/bad.json": MediaFile(b"{")}
    assert MAGENTA in drawn(World(stage(PLAIN | {"look": look}, look={"height": "tall"}, files=files)))


def test_picking_follows_the_pixels_that_are_drawn():
    world = World(stage(PLAIN | {"look": "own", "facing": 180}, look={"height": 3}))
    pixels, one = drawn(world), world.agents["one"]
    for y in range(31, 170, 12):
        for x in range(131, 270, 12):
            near = np.isin(pixels[y - 2 : y + 3, x - 2 : x + 3], (FIRST, NOSE))
            found = pictured_at(world, CAMERA.to_world(QPointF(x, y)), 0.01)
            assert near.any() != near.all() or found == [one] * int(near.all()), (x, y)
    assert agents_at(world, (10.5, 8.2), 0.2) == [one]


def test_a_crowd_keeps_its_pictures_and_the_cache_keeps_to_its_limit(monkeypatch):
    places = [[2.5 + index % 18, 2.5 + index // 18] for index in range(288)]
    world = World(stage(*({"at": at, "look": "art/one.png", "radius": 0.2} for at in places)))
    camera, cache = Camera(660, 600, 11, 10, 30), own_sprites._ScaledFrames()
    monkeypatch.setattr(own_sprites, "scaled_frames", cache)
    pixels = drawn(world, camera)
    assert all(pixels[int(30 * y) - 8, int(30 * x)] == FIRST for x, y in places) and len(cache._kept) == 1
    monkeypatch.setattr(own_sprites, "MOST_BYTES", 20_000)
    for scale in range(100, 112):
        assert FIRST in drawn(world, Camera(100, 100, 10.5, 10.5, scale))
    assert cache.bytes == sum(map(own_sprites._cost, cache._kept.values())) and len(cache._kept) == 1


def test_an_rpgs_hero_and_monsters_keep_their_own_art_and_a_boss_is_larger():
    boss = {"look": "art/red.png", "radius": 0.3, "creature": {"rarity": "boss"}}
    world, hero, monster = pit(
        ("skeleton", 3, boss),
        hero={"look": "art/lord.json"},
        edits=SHEET | {"art/red.png": MediaFile(png())},
        character=Character(look="mage"),
    )
    pixels = drawn(world)
    left, top, _, bottom = box_in(pixels, RED)
    assert frames_in(pixels) == [0] and bottom - top == pytest.approx(1.6 * 4.2 * 0.3 * 40, abs=2)
    assert target_at(hero, CAMERA.to_world(QPointF(left + 1, top + 1))) == monster.id
    assert own_art_of_hero(world.project).sheet.picture == "art/lord.png"


def test_check_names_a_missing_look_and_warns_of_a_tag_that_is_no_pose():
    files = sheet_files(exported([*TAGS, ("kick", 10, 10), ("dnace", 11, 11)]))
    project = stage(HERO, things=[{"at": [5, 5], "look": "onw"}], look={"height": 2}, files=files)
    error, warning = (one for one in check_media(project))
    assert (error.place, error.severity) == (("things", 0, "look"), "error") and '"own"' in error.message
    assert (warning.file, warning.severity) == ("art/lord.json", "warning") and "dnace" in warning.message


def test_a_look_travels_in_an_exported_game_with_its_sheet_and_is_drawn_the_same(tmp_path):
    files = sheet_files(exported([*TAGS, ("dance", 10, 10)])) | {
        "looks/spare.json": {"picture": "art/gone.png"}
    }
    project = stage(HERO | {"look": "own"}, look={"picture": "art/lord.json", "height": 2}, files=files)
    export_game(project, tmp_path / "game.skulk")
    game = open_project(tmp_path / "game.skulk")
    assert set(game.media.files) == {"art/lord.json", "art/lord.png"} and game.library.names("looks") == [
        "own"
    ]
    assert frames_in(pixels := drawn(World(game))) == [0] and (pixels == drawn(World(project))).all()


def test_each_of_a_crowd_shows_the_frame_that_it_would_alone():
    places = [[3.5 + 2 * (index % 8), 3.5 + 2 * (index // 8)] for index in range(56)]
    agents = [
        HERO | {"id": f"a{index}", "at": at, "facing": 47 * index % 360} for index, at in enumerate(places)
    ]
    world, camera = World(stage(*agents)), Camera(660, 600, 11, 10, 30)
    for index in range(12, 56):
        world.send(Use(f"a{index}", "sword") if index % 5 == 0 else Steer(f"a{index}", (index % 3 - 1, 0.4)))
    for _ in range(8):
        world.step()
    hurt(world.agents["a1"], 1, "", (0, 0), None)
    appearance = appearance_type()(world, {}, RecentEvents(world))
    pixels, frames = drawn(world, camera), set()
    for agent in (one for one in world.agents.values() if one.id != "a1"):
        art, (x, y) = art_of(agent), camera.to_screen(agent.at).toPoint().toTuple()
        frames.add(frame := art.shot(appearance.cue(agent, art.sheet), agent.facing).frame)
        assert pixels[y - 24, x] == colour_of(frame), agent.id
    assert len(frames) >= 5


def test_a_grid_with_no_poses_plays_all_but_its_empty_cells():
    look = {"frame_size": [16, 16], "speed": 60}
    world = World(
        stage(things=[PLAIN | {"look": "own"}], look=look, files={"art/one.png": sheet_picture(3, 2)})
    )
    assert shown_over(world, 6) == [1, 2, 0, 1, 2, 0]


def test_a_hidden_layer_hides_its_pictures_and_sprites():
    goblin = {"at": [8.5, 10.5], "look": "goblin"}
    world = World(stage(PLAIN, goblin, things=[{"at": [13, 10], "look": "art/red.png"}]))
    agents, things = hiding_switch("agents"), hiding_switch("things")
    assert FIRST in (pixels := drawn(world, switches=[things])) and RED not in pixels
    assert RED in (pixels := drawn(world, switches=[agents])) and FIRST not in pixels
    assert (drawn(world, switches=[agents, things]) == drawn(World(stage()))).all()
