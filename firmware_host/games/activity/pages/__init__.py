"""Activity's page data for the TV and phones."""
