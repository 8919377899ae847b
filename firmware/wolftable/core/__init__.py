"""Time, scripts and errors: what every other package builds on."""
