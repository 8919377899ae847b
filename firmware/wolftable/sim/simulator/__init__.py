"""The table in a browser: the real program on emulated chips, with bots in the other seats."""
