"""The badges of agents that have a profile."""
