"""The Use key."""

from runtime.player.inputs.actions import DIRECT, AddedActions, actions

ACTIONS = (
    AddedActions(DIRECT.name, actions(("use", "Use", "E pad:dpright"))),
    AddedActions("squad", actions(("use", "Use", "G"))),
)
