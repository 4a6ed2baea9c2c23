"""Leading a squad: its selection, orders and portraits."""
