"""Places: the level document and the tile grid."""
