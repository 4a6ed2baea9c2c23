"""A match for up to four people at one screen: its lobby, its seats and its panes."""
