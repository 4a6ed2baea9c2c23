"""What was stored of `relics` opens whole: by the first release, and with weather, sights and a mark."""

from runtime import World, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import read_recording
from runtime.features.bosses.traits import BossTraits
from runtime.features.combat.functions import is_marked
from runtime.features.combat.sights import sights_of
from runtime.features.weather.traits import WeatherTraits, weather_of
from runtime.player.storage.identity import game_folder
from runtime.player.storage.saves import read_save, resume
from runtime.project.project import Project
from runtime.targets.run import Run
from tests.support.worlds import SAMPLES


def check_frame_100(world):
    """A thin fog is turning into the warden's storm, and the sniper is aiming at one who is marked."""
    assert (world.frame, WeatherTraits.of(world).called.kind) == (100, "storm")
    now = weather_of(world)
    assert [kind for kind, _ in now.shares] == ["storm", "fog"] and 0.6 < now.sight < 0.7
    sniper = world.agents["sniper"]
    assert 0 < sights_of(sniper).steadiness < 1 and is_marked.run(sniper, "seeker")
    assert [boss.title for _, boss in BossTraits.of(world).bosses()] == ["Keeper"]


def test_a_save_keeps_the_called_weather_the_raised_sights_and_the_mark():
    save = read_save(SAMPLES / "save-1-weather.skulksave")
    world = World(Project(save.documents), save.level)
    world.restore(save.state)
    check_frame_100(world)
    world.step(90)
    assert weather_of(world).shares == (("storm", 1),)


def test_a_recording_shows_them_and_resumes():
    run = Run(read_recording(SAMPLES / "recording-2-weather.skulkrec"), Breakpoints(()))
    run.seek_frame(100)
    check_frame_100(run.snapshot)
    assert run.resume(100)
    check_frame_100(run.live)


def test_a_fight_with_the_first_releases_warden_goes_on_with_todays(player_home):
    game, path = open_project("relics"), SAMPLES / "save-1-relics.skulksave"
    (folder := game_folder(game)).path.mkdir(parents=True, exist_ok=True)
    (latest := folder.path / "latest.skulksave").write_bytes(path.read_bytes())
    world = resume(game, folder, latest)
    warden = world.agents["warden"]
    assert (world.frame, warden.health / warden.max_health) == (1035, 155 / 200)
    assert "ring" not in world.agents and "snow_sniper" in world.agents
    world.step(60)
    assert "Bulwark" in [node.name for node in warden.mind.running()]
