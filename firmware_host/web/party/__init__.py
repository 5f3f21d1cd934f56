"""The TV and phone pages. They display the engine's state and act through its screens."""
