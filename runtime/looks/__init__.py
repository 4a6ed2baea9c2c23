"""A project's own looks: pictures and sprite sheets, with their frames by pose and direction."""
