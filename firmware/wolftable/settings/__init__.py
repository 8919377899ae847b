"""The settings: their values, and the file that keeps them."""
