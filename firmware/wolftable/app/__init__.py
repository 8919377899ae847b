"""The running program: how it starts, its loop, and the panel that joins it to the drivers."""
