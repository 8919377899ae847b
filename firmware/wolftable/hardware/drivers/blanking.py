"""The lamp boards' OE line, which darkens every lamp with no help from their bus."""

from wolftable.core.errors import TableError
from wolftable.hardware.drivers.pins import Pins
from wolftable_wiring.build import LAMP_ENABLE, Build


class Blanking:
    """Holds OE low for the lamps to shine, and lets a resistor at the last board lift it.

    So a line that reads high proves that the wire is there and that every board is dark. Where
    it does not, the pin is never driven: such a table has OE grounded, and may use the pin itself.
    """

    def __init__(self, pins: Pins, build: Build) -> None:
        self._pins = pins
        self.is_wired = LAMP_ENABLE in build.pins and self._let_go()
        self.is_dark = self.is_wired
        """Whether the lamps are known to be dark, whatever the boards hold."""
        self._is_blanking = True

    def blank(self, blanking: bool) -> None:
        if self.is_wired and blanking != self._is_blanking:
            self._is_blanking = blanking
            self.is_dark = blanking and self._let_go()
            if not blanking:
                self._pins.output(LAMP_ENABLE)

    def _let_go(self) -> bool:
        try:
            return self._pins.is_pulled_up(LAMP_ENABLE)
        except TableError:  # An overlay holds the pin.
            return False
