"""The drawing that depends on who takes orders."""
