"""One package per built-in game, and the `registry` of all installed games."""
