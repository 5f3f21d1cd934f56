"""Activity's board screens. `flow.py` defines the transitions between them."""
