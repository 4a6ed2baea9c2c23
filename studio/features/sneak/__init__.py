"""Can it be done unseen? The command, and the panel."""
