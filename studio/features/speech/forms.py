"""What a table's form says of lines."""

TABLE_NOTES = ("lines holds what agents say",)
