"""An emulated table with hands at it, on a virtual clock, leaving a trace."""
