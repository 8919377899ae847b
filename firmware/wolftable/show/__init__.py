"""What the table shows and says: frames, lamp patterns and lines."""
