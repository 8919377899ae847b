"""The Pi's 40-pin header, which is the same on every model since the B+."""

SUPPLY_PINS = {
    **dict.fromkeys((1, 17), "3.3 V"),
    **dict.fromkeys((2, 4), "5 V"),
    **dict.fromkeys((6, 9, 14, 20, 25, 30, 34, 39), "GND"),
}

# fmt: off
GPIO_PINS = {
    3: 2, 5: 3, 7: 4, 8: 14, 10: 15, 11: 17, 12: 18, 13: 27, 15: 22, 16: 23, 18: 24, 19: 10, 21: 9,
    22: 25, 23: 11, 24: 8, 26: 7, 27: 0, 28: 1, 29: 5, 31: 6, 32: 12, 33: 13, 35: 19, 36: 16,
    37: 26, 38: 20, 40: 21,
}
"""The BCM number at each place on the header."""
# fmt: on

PLACES = {gpio: place for place, gpio in GPIO_PINS.items()}
"""The place on the header of each BCM number."""

USABLE = range(2, 28)
"""GPIO0 and GPIO1 are kept for a HAT's ID chip."""


def describe(gpio: int) -> str:
    return f"GPIO{gpio} (header pin {PLACES[gpio]})" if gpio in PLACES else f"GPIO{gpio}"
