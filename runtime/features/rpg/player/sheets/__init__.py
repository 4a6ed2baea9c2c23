"""The panels of an RPG: inventory, equipment, skills and talents."""
