"""The action that opens the quest log."""

from runtime.player.inputs.actions import DIRECT, AddedActions, actions

QUEST_LOG = actions(("quest_log", "Quest log", "J pad:back"))
ACTIONS = (AddedActions(DIRECT.name, QUEST_LOG),)
