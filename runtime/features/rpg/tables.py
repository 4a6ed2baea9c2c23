"""The RPG's tables that have a row for each rank."""

RANKED = ("talents",)
