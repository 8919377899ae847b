"""Players for both games, who reason from what their seat was shown and what was said aloud."""
