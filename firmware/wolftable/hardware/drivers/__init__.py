"""Readers, buttons, lamps, screen and speaker. They know chips and wiring, and no game."""
