"""What players are told about each kind of agent, and the badge that they know it by."""
