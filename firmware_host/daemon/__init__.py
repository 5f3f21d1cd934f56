"""The event loop that connects the engine, the journal and the devices."""
