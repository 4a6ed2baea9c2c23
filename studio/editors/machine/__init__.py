"""The graph in which a state machine is edited."""
