"""Time, scripts, errors and the names of decks: what the other packages build on."""
