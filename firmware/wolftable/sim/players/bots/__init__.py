"""Bots at the table. They know only their seats' views, and act with cards and buttons."""
