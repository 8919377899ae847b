"""What the table shows and says: screen frames, lamp patterns, spoken lines and sounds."""
