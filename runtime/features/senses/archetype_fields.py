"""The fields that the senses add to an archetype."""

from behaviours.senses.settings import Senses


class SenseFields(Senses):
    """An archetype's senses, and the noise that it makes."""
