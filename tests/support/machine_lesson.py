"""Follows the lesson in docs/state-machines.md with mouse and keys. Run it to make that page's screenshot:

xvfb-run -s "-screen 0 1400x800x24" python -m tests.support.machine_lesson
"""

from runtime import GoTo
from tests.support.graph_user import GraphUser
from tests.support.tutorial import new_asset, take_pictures


def build_guard(studio):
    user = GraphUser(studio)
    new_asset(studio, "machine", "sentry")
    studio.refocus()
    studio.choose("Blackboard", "guard")
    user.click("Idle")
    studio.press("F2")
    user.enter("Patrol")
    for name, spot in (("Investigate", (0.2, 0.85)), ("Chase", (0.8, 0.85))):
        user.double_click(user.spot(*spot))
        user.enter(name)

    user.draw_arrow("Patrol", "Investigate", "last_seen")
    user.draw_arrow("Any state", "Chase", "target")
    user.draw_arrow("Chase", "Investigate", "not target")
    user.draw_arrow("Investigate", "Patrol", "when it ends")
    studio.fill("Assignments", "last_seen = none")

    user.double_click("Patrol")
    studio.add("next waypoint")
    studio.choose("Into", "waypoint")
    studio.add("move to")
    user.go_back()
    user.double_click("Investigate")
    studio.add("move to")
    studio.choose("Goal", "last_seen")
    studio.add("look around")
    user.go_back()
    user.double_click("Chase")
    studio.add("move to")
    user.go_back()
    studio.press("L")

    studio.click_world(studio.world.agents["west"].at)
    studio.choose("Tree", "sentry")
    studio.run(0.1)
    return user


def run_until(user, state, seconds=40):
    for _ in range(4 * seconds):
        if user.lit[:1] == [state]:
            return
        user.studio.run(0.25)
    raise AssertionError(f"it never came to {state}: {user.lit}")


def be_seen(user):
    user.studio.session.send(GoTo("scout", (5.5, 14.5)))
    run_until(user, "Chase")


def _lesson(studio, picture):
    be_seen(user := build_guard(studio))
    studio.run(0.8)
    user.click(("Chase", "Investigate"))
    picture("guard")


if __name__ == "__main__":
    take_pictures("practice", _lesson, "machine")
