"""Pure game rules, one subpackage per game, using only the standard library."""

__all__: list[str] = []
