"""Making a placed agent a body, with the mouse."""

from runtime.features.bodies.commands import KnockOut
from runtime.features.bodies.state import bodies_of


def test_an_agent_that_is_made_to_start_dead_lies_there_and_can_still_be_picked_and_undone(open_studio):
    studio = open_studio("practice", "build")
    own, at = "scout", studio.world.agents["scout"].at
    studio.click_world(at)
    studio.choose("Starts", "dead")
    studio.window.context.edits.pass_on()
    assert bodies_of(studio.world)[own].is_dead
    studio.window.context.selection.watch(None)
    studio.click_world(at)
    studio.bring_up("why")
    assert f"{own} is dead, so it senses and does nothing." in studio.why()
    studio.press("Ctrl+Z")
    studio.window.context.edits.pass_on()
    assert own in studio.world.agents


def test_the_blackboard_shows_what_a_body_knew(chased):
    chased.workspace.set_value("Edit", "archetypes/guard.json", ("leaves_body",), "always")
    chased.window.context.edits.pass_on()
    fell = chased.world.frame
    chased.session.send(KnockOut("gate"))
    chased.run(0.5)
    chased.bring_up("blackboard")
    kept = chased.keys_shown()
    assert "gate" in chased.world.out_of_play and kept["last_seen"].startswith("(14.")
    chased.scrub(fell + 15)
    assert "gate" in chased.world.out_of_play and chased.keys_shown() == kept
