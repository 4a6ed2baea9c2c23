"""Giving an archetype a trail and a sense for one, with the mouse and keys."""

from runtime import GoTo
from runtime.lint.checking import check_project

GUARD, SCOUT = "archetypes/guard.json", "archetypes/scout.json"


def test_a_trail_is_added_tracked_renamed_and_drawn(studio):
    studio.window.context.open(SCOUT)
    studio.click(studio.inspector.button("Leave a trail"))
    studio.window.context.open(GUARD)
    studio.click(studio.inspector.button("Finding trails"))
    studio.choose("Smells", "scent")
    studio.window.context.open(SCOUT)
    studio.fill("Name", "reek")
    project = studio.workspace.project
    assert project.documents[SCOUT]["trails"] == {"reek": {}} and check_project(project) == []
    assert project.documents[GUARD]["tracking"] == {"smells": ["reek"]}
    studio.window.context.session.send(GoTo("scout", studio.world.agents["north"].at))
    studio.run(1)
    drawn = studio.view.grab().toImage()
    studio.window.commands["trails"].trigger()
    assert studio.view.grab().toImage() != drawn
