"""The version of Skulk, which both of its distributions have."""

RELEASE = "0.2.0"
