"""Making a placed agent a body, with the mouse."""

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
