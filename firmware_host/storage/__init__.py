"""Persistent state: the journal of games and settings, and the user's decks."""
