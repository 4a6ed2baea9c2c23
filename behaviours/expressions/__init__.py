"""The one expression language, for conditions, assignments and scores."""
