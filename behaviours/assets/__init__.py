"""Reading, checking and saving the JSON files of a project."""
