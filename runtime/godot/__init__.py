"""Exporting a project to Godot 4. `addon` is the GDScript that runs its plans there."""
