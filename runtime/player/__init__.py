"""The players' window, which hosts game modes; and the controls and HUD, which any world widget can use."""
