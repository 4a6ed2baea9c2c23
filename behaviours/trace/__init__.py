"""What a run writes down: its events, and what each kind of event is."""
