"""The rules of an action RPG, which a project switches on with "rpg" in its project.json."""
