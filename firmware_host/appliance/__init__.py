"""System integration of an installed board. The daemon uses `client`; the rest are services."""
