"""Turns what a check of the table saw into findings and cures. It touches no hardware."""
