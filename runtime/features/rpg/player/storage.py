"""Finds the characters that go with a game's earlier saves."""

from pathlib import Path

from behaviours.assets.problems import Report
from runtime.features.rpg.character import Character
from runtime.features.rpg.player.roster import CHARACTERS, Roster
from runtime.features.rpg.rules import Rules, rules_of
from runtime.player.storage.hooks import SaveHooks
from runtime.project.project import Project


class CharacterSaves(SaveHooks):
    """The characters in a game's folder."""

    folders = (CHARACTERS,)

    def own_files(self, folder: Path, project: Project) -> list[Path]:
        files = []
        if rules := rules_of(project, Report()):
            for file, character, _ in Roster(folder).entries():
                if character is None or _could_be_from(character, rules):
                    files += [file.latest, file.previous]
        return files


def _could_be_from(character: Character, rules: Rules) -> bool:
    """Its file does not name its game, but its items and talents come from that game's tables."""
    items = [item.base in rules.items for item in (*character.equipped.values(), *character.inventory)]
    known = [*items, *(talent in rules.talents for talent in character.talents)]
    return 2 * sum(known) >= len(known)
