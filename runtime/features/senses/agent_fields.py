"""What the senses keep for each agent."""

from behaviours.senses.perception import Perception


class PerceptionFields(Perception):
    """What an agent's senses have noticed."""
