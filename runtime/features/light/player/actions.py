"""The key that works a torch."""

from runtime.player.inputs.actions import DIRECT, AddedActions, actions

ACTIONS = (AddedActions(DIRECT.name, actions(("torch", "Light or put out a torch", "L pad:rightstick"))),)
