"""Players see trails."""

OVERLAYS = {"trails": ("title", "free", "direct")}
