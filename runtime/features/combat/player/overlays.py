"""The overlays for a player who fights by hand."""

OVERLAYS = {"action": ("direct",), "shake": ("direct",)}
