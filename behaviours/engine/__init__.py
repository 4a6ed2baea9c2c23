"""The event-driven engine that runs trees."""
