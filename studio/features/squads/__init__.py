"""The studio's part of choosing a squad."""
