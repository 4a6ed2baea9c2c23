"""Usable things, such as doors, levers and benches: their keys, uses and wires."""
