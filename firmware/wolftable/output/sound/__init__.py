"""What the table sounds like: its clips, its ambience, and the mixer that plays them."""
