"""The bodies of the dead and the unconscious, and carrying them and portable things."""
