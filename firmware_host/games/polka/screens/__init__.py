"""The game's screens. `flow.py` defines the transitions between them."""
