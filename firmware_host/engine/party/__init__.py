"""The people at the party, their teams, terms, opt-ins, tally and votes."""
