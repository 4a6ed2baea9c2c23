"""Weather: what it does to sight and hearing, when it comes, and what is said and shown of it."""

import pytest

from behaviours.assets.problems import Report
from levels.weather import USUAL
from runtime import MakeNoise, Teleport, World, open_project
from runtime.features.weather.commands import SetWeather
from runtime.features.weather.player.sounds import WeatherSounds
from runtime.features.weather.traits import WeatherTraits, weather_of
from runtime.godot.contents import contents_of
from runtime.godot.needs import needs_of
from runtime.player.sound.soundtrack import Soundtrack
from runtime.player.storage.options import OptionValues
from runtime.scenarios.lint import check_with_scenarios
from tests.support.runs import play, run_of, why
from tests.support.worlds import project, room

GUARD = {
    "id": "guard",
    "at": [2.5, 2.5],
    "team": "guards",
    "sight": {"range": 10},
    "hearing": {"range": 30, "through_walls": 0.5},
}


def under(*kinds, gap=8, root=None, tiles=None, level=None, **weather):
    spells = [{"kind": one, "seconds": 2} if isinstance(one, str) else one for one in kinds]
    agents = [GUARD, {"id": "thief", "at": [2.5 + gap, 2.5], "team": "thieves", "player": True, "tree": None}]
    root = root or {"type": "Wait", "id": "wait", "params": {"seconds": 99}}
    level = ({"weather": {"spells": spells, "change": 1} | weather} if kinds or weather else {}) | (
        level or {}
    )
    return project(agents, tiles or room(30, 8), root, **level)


def kinds_of(world, kind):
    return [(event.frame, event.subject) for event in world.events() if event.kind == kind]


@pytest.mark.parametrize("kind", USUAL)
def test_each_kind_moves_the_edge_of_sight_and_of_earshot_by_its_share(kind):
    sight, hearing = USUAL[kind]
    for past, noticed in ((-0.05, 1), (0.05, 0)):
        world = World(under(kind, gap=10 * sight + past))
        world.send(MakeNoise((2.5 + 20 * hearing + past, 2.5), 20))
        world.step(12)
        assert (len(kinds_of(world, "saw")), len(kinds_of(world, "heard"))) == (noticed, noticed)


def test_spells_turn_into_each_other_and_repeat_and_each_change_is_logged():
    world, sights = World(under("clear", {"kind": "fog", "seconds": 2, "sight": 0.2})), {}
    for _ in range(400):
        sights[world.frame] = world.air.sight
        world.step()
    assert [sights[frame] for frame in (0, 120, 150, 180, 239, 270, 300, 390)] == [
        1,
        1,
        0.6,
        0.2,
        0.2,
        0.6,
        1,
        0.6,
    ]
    assert kinds_of(world, "weather") == [(149, "fog"), (269, "clear"), (389, "fog")]
    assert [kinds_of(world, kind)[0][0] // 12 for kind in ("saw", "lost")] == [0, 11]


def test_shuffled_spells_start_with_the_first_and_then_follow_the_seed():
    def order(seed):
        traits = WeatherTraits.of(World(under(*USUAL, shuffled=True), seed=seed))
        return tuple(traits.conditions_at(120 * index + 100).kind for index in range(12))

    orders = [order(seed) for seed in range(4)]
    assert len(set(orders)) == 4 and orders[0] == order(0)
    assert all(one[0] == "clear" and sorted(one) == sorted([*USUAL] * 2) for one in orders)


def test_a_level_with_none_has_no_such_feature_and_refuses_to_be_given_any():
    world = World(under())
    world.send(SetWeather("fog"))
    world.step(12)
    assert WeatherTraits.find(world) is None and kinds_of(world, "saw")
    assert [one.detail for one in world.events() if one.kind == "reject"] == ["the level has no weather"]


def test_a_tree_reads_the_weather_and_calls_for_another_which_passes():
    steps = [
        {
            "type": "WaitFor",
            "id": "wet",
            "params": {"condition": "weather_is('rain') and weather_hearing() == 0.5"},
        },
        {"type": "ChangeWeather", "id": "call", "params": {"weather": "fog", "seconds": 3}},
        {"type": "WaitFor", "id": "thick", "params": {"condition": "weather_sight() < 0.5"}},
        {"type": "MakeNoise", "id": "cry"},
        {"type": "Wait", "id": "rest", "params": {"seconds": 99}},
    ]
    root = {"type": "Sequence", "id": "all", "children": steps}
    world = World(under("clear", {"kind": "rain", "seconds": 60}, root=root))
    world.step(480)
    assert kinds_of(world, "weather") == [(149, "rain"), (209, "fog"), (389, "rain")]
    assert kinds_of(world, "noise") == [(240, "shout")]


@pytest.mark.parametrize(
    "kind, level, said",
    [
        ("fog", {}, "past its sight range of 10 m, which the fog cuts to 4.5 m."),
        ("snow", {"daylight": {"start": 0, "length": 0}}, "which the dark and the snow cut to 3.5 m."),
        ("wind", {"daylight": {"start": 0, "length": 0}}, "which the dark cuts to 5.0 m."),
        (
            "rain",
            {"lighting": {"ambient": 0}},
            "the light there was 0, and the rain cuts its range to 8.5 m.",
        ),
    ],
)
def test_why_names_the_weather_only_when_it_cuts_sight(kind, level, said):
    assert said in why(play(run_of(under(kind, level=level)), 12), "guard")


@pytest.mark.parametrize(
    "at, said",
    [
        ((10.5, 2.5), "it was 8.0 m away, and the rain cut how far the noise carries from 12 m to 6 m."),
        ((2.5, 6.5), "from 12 m to 6 m, so that it would hear it only within 3 m."),
        ((22.5, 2.5), "it was 20.0 m away, and the noise carries 6 m in the rain."),
    ],
)
def test_why_blames_the_weather_of_the_time_for_a_noise_that_would_have_been_heard(at, said):
    tiles = room(30, 8)
    tiles[4] = "#" * len(tiles[4])
    commands = [(5, MakeNoise(at, 12)), (20, SetWeather("clear"))]
    assert said in why(play(run_of(under("rain", tiles=tiles)), 40, commands), "guard")


def test_the_past_has_the_weather_that_it_had_and_resumes_to_the_same_end(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    run, seen = run_of(under("fog", "storm", "clear", "snow", shuffled=True), seed=5), {}
    commands = [(130, SetWeather("rain", 1.5)), (200, Teleport("thief", (6.5, 2.5)))]
    play(run, 420, commands, lambda run: seen.update({run.moment.frame: weather_of(run.snapshot)}))
    hashed = run.live.state_hash()
    assert len({one.kind for one in seen.values()}) >= 4
    for frame in range(0, 420, 7):
        run.seek_frame(frame)
        assert weather_of(run.snapshot) == seen[frame]
    for frame in (400, 190, 70):
        assert run.resume(frame) and play(run, 420).live.state_hash() == hashed


@pytest.mark.parametrize(
    "made, said",
    [
        (lambda: under(change=3), "it has no spells, so it is always clear"),
        (lambda: under("rain", "fog", change=3), "it is over before the 3 s that the weather takes to turn"),
        (lambda: under("fgo"), '"fog"'),
        (lambda: under({"kind": "fog", "sight": 0}), "0.05"),
        (lambda: under(root={"type": "ChangeWeather", "id": "call"}), "as the level has no weather"),
        (
            lambda: under(
                "fog", root={"type": "WaitFor", "id": "a", "params": {"condition": "weather_is('fgo')"}}
            ),
            'unknown weather "fgo"',
        ),
    ],
)
def test_lint_finds_weather_that_cannot_work(made, said):
    assert any(said in problem.message for problem in check_with_scenarios(made()))


def test_an_export_to_godot_says_that_it_leaves_the_weather_out():
    game = open_project("relics")
    [need] = [one for one in needs_of(game, contents_of(game)).to_supply if one.name == "weather"]
    assert need.files == ("levels/highlands.json",) and "leaves it out" in need.advice
    assert game.level("highlands", Report()).weather


def test_rain_fades_in_as_a_loop_and_stops_in_a_menu(monkeypatch):
    game, loops = under("rain"), []
    track = Soundtrack(OptionValues(music=0), game)
    monkeypatch.setattr(track.speaker, "keep_looping", loops.append)
    track.listen(World(game), [(0, 0)])
    for is_playing in (True, True, False, False):
        track.keep_time(0.6, is_playing)
    rain = WeatherSounds.effects["rain"]
    assert [list(one) for one in loops] == [[rain], [rain], [rain], []]
    assert loops[0][rain] < loops[1][rain] > loops[2][rain]
    track.speaker.close()
