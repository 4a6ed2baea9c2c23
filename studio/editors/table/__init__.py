"""A CSV table, edited as a grid."""
