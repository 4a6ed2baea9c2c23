"""The studio's forms for matches."""
