"""What the screen tells a player is true of their game and their keys."""

import re

import pytest

from runtime import World, open_project
from runtime.features.orders.player import portraits
from runtime.features.rpg.player.advice import controls_of
from runtime.player.inputs.bindings import ACTIONS, Bindings, Keyset
from runtime.player.modes.tips import tips_for
from tests.support.gamer import SENTRY, SQUAD, field, yard
from tests.support.worlds import room

GAP = re.compile(r"^\W*$|^[\s·,…]|[\s·,]$|\s\s|·\s*·|Press to|press$")


def unbindings(scheme):
    """Each action alone, and then all of them."""
    for actions in (*([one] for one in ACTIONS[scheme]), ACTIONS[scheme]):
        yield Bindings({f"{scheme}.{action}": [] for action in actions})


def assert_whole(rows):
    for keys, meaning in rows:
        assert not GAP.search(keys) and not GAP.search(meaning), (keys, meaning)
        assert keys.count("·") == meaning.count("·"), (keys, meaning)


@pytest.mark.parametrize("scheme", ["squad", "direct"])
def test_an_unbound_action_leaves_no_gap_in_the_help(play, scheme):
    controls = play(yard() if scheme == "squad" else open_project("practice")).controls
    assert controls.controller.scheme == scheme
    for controls.player.bindings in unbindings(scheme):
        for controls.player.device in ("keys", "pad"):
            assert_whole([*controls.hud.help_rows(), controls.controller.pause_words()])


def test_nor_in_a_heros():
    for bindings in unbindings("hero"):
        for device in ("keys", "pad"):
            assert_whole(controls_of(Keyset(bindings, "hero", device).label, device))


def test_a_tip_is_given_only_where_it_is_true():
    def tips(project, scheme="squad", bindings=None):
        return " ".join(tips_for(World(project), Keyset(bindings or Bindings(), scheme, "keys")))

    bushy = room(26, 16)
    bushy[3] = bushy[3][:5] + "b" + bushy[3][6:]
    legend = {"b": {"conceals": True}}
    assert "hide you" in tips(yard(tiles=bushy, legend=legend)) and "hide you" not in tips(yard())
    assert "footsteps" in tips(yard()) and "footsteps" not in tips(yard((*SQUAD, SENTRY | {"hearing": None})))
    assert "footsteps" not in tips(yard(), bindings=Bindings({"squad.run": []}))
    alone = tips(field("blank", [{"id": "me", "player": True, "at": [5, 5]}]), "direct")
    assert not re.search("reload|quest|hide|footsteps|scores|orders", alone)


def test_a_portrait_says_what_a_unit_does_and_names_no_node(gamer):
    def state():
        gamer.run(0.3)
        return portraits.portrait_tip(gamer.world, "scout", gamer.world.agents["scout"].spec)[1][0]

    assert (state(), gamer.world.agents["scout"].branch) == ("Ready", "Stand by")
    gamer.click((4.5, 1.5))
    assert state() == "Moving"
