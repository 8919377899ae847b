"""Everything that runs the table, and its command line."""
