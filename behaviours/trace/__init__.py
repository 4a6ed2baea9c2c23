"""The record of a run, which declares all that a viewer needs to show it: events, chunks and the file."""
