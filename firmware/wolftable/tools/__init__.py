"""What is run once while building a table: the installer, and the card printer."""
