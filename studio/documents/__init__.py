"""The open project: its documents, their undo history, and what is selected."""
