"""Environment queries: make points round an agent, test them, and pick one."""
