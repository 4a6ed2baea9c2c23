"""The Use key, and the one that chooses what it does."""

from runtime.player.inputs.actions import DIRECT, AddedActions, actions

ACTIONS = (
    AddedActions(
        DIRECT.name,
        actions(("use", "Use", "E pad:dpright"), ("other_use", "Choose another use", "Q pad:dpleft")),
    ),
    AddedActions("squad", actions(("use", "Use", "G"), ("other_use", "Choose another use", "B"))),
)
