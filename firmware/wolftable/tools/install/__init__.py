"""Sets up Raspberry Pi OS to start the table at power-on, and takes that back."""
