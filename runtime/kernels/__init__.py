"""The hot loops, compiled by numba, and the table of bodies that they work on."""
