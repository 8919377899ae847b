"""Drivers, the board that they run on, and the events that they report. No game is known here."""
