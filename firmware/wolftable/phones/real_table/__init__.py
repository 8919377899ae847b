"""Phones at a real table. Their server runs in a child process, so it cannot hold up the loop."""
