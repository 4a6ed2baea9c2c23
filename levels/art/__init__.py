"""A level's pictures: tilesets, picture layers and the looks of its tiles. They are only ever drawn."""
