"""The senses' overlays that a player sees."""

OVERLAYS = {"cones": ("title", "free", "direct"), "noises": ("free", "direct")}
