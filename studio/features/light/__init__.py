"""Light in the studio: its forms, its overlay's legend, and the handles of lamps and torches."""
