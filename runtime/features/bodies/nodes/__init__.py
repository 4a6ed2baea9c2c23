"""The nodes that carry, put down and wake."""
