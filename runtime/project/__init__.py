"""Projects: opening, compiling, checking and saving them."""
