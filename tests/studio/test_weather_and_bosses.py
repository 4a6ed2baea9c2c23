"""Giving a level weather, and an archetype phases, with the mouse and keys."""

from runtime.features.weather.traits import weather_of


def test_weather_and_a_boss_are_made_in_the_inspector_and_undone(open_studio):
    studio = open_studio("practice", "build")
    level, guard = studio.world.level.file, "archetypes/guard.json"
    studio.click_asset(level)
    studio.click(studio.inspector.button("Weather"))
    studio.choose("Kind", "fog")
    studio.fill("Sight left", "0.3")
    assert studio.workspace.document(level)["weather"] == {"spells": [{"kind": "fog", "sight": 0.3}]}
    studio.qtbot.waitUntil(lambda: weather_of(studio.world).sight == 0.3)
    for _ in range(3):
        studio.press("Ctrl+Z")
    assert "weather" not in studio.workspace.document(level)
    studio.qtbot.waitUntil(lambda: studio.world.air.sight == 1)
    studio.click_asset(guard)
    studio.click(studio.inspector.button("Boss"))
    for _ in range(2):
        studio.click(studio.inspector.button("Add a phase"))
    assert studio.workspace.document(guard)["boss"] == {"phases": [{}, {"at": 0.5}]}
