"""How a level or a stamp is compared and merged."""

from behaviours.assets.layouts import Layout

LEVEL_LAYOUT = Layout(
    grids={
        ("tiles",): "",
        ("mask",): "",
        ("terrain", "ground"): "g",
        ("terrain", "clear"): ".",
    },
    ragged_grids=(("art", "drawn_for"),),
    picture_grids=(("art", "layers", "*", "cells"),),
    collections=Layout().collections | {"legend", "patrols", "layers", "art", "tilesets", "looks"},
    renamable=frozenset({"patrols"}),
)
