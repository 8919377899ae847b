"""The OLED's frames as values, and how each is drawn."""
