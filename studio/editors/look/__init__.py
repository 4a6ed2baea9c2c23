"""The editor of a look: a picture cut into frames, with those of each pose and direction."""
