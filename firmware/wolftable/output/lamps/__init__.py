"""The lamps' patterns, and their colours over time."""
