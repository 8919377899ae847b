"""The card readers, from the chip's registers up to steady readings."""
