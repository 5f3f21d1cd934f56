"""`partyboard doctor`: each module checks one component, and `runner` runs them in order."""
