"""The UI state machine. Pure: `(engine, gesture) -> engine`, and `engine -> View`."""
