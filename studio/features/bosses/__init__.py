"""The studio's part of bosses."""
