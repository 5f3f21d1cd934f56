"""Cards: the shipped decks, dealing, and the import of users' word lists."""
