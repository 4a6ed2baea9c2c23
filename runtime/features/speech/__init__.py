"""Lines that agents say: chosen from a table, one speaker at a time, shown in a bubble, and heard."""
