"""The host's page: set-up, track, decks, history, settings and guests."""
