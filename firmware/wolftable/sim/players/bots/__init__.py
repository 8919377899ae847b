"""Bots at the table. They use the same cards and buttons as people, and the same eyes and ears."""
