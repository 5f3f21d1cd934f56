"""A game's album: one HTML file that needs no network and prints well."""
