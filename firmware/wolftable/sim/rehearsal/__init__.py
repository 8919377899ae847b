"""Rehearsals: scripted players at an emulated table, on a virtual clock, with a trace."""
