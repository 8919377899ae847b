"""The table's files: settings, taught cards, the journal of games, and records."""
