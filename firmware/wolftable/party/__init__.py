"""A game night with no table: a laptop speaks and shows, and phones are the pods."""
