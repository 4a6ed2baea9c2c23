"""Fighting by hand: its controls, HUD and sounds."""
