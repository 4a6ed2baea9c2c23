"""What a project says of its agents: archetypes, placements and patrols."""
