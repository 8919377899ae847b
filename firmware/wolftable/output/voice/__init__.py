"""The catalogue of spoken lines, and how a line becomes clips."""
