"""What an export to another engine leaves out."""

LEVEL_FIELDS = ("squad_size",)
