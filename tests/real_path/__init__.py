"""The unmodified program on the real lgpio, spidev and smbus2. Only the kernel is played."""
