"""Typed commands: every change of state that does not come from a pin."""
