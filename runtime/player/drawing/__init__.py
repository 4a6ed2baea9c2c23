"""The colours, panels and scaling that menus and HUDs share."""
