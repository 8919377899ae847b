"""The top of the table, where anybody with open eyes can watch what hands are doing."""

from wolftable.sim.players.acts import Act, Lift, Press, Put, Release
from wolftable.sim.players.hands import Tabletop

CardSlide = tuple[int | None, int]
"""The reader that a card came from, if any, and the one that it was laid on."""


class Surface:
    """A tabletop that notes which buttons are down, and which cards are lifted or have slid."""

    def __init__(self, tabletop: Tabletop) -> None:
        self.now = tabletop.now
        self.cards_on = tabletop.cards_on
        self.down: dict[int, int] = {}
        """The buttons that have a finger on them and since when, the earliest first."""
        self.in_the_air: dict[str, int] = {}
        """The cards that have been lifted, and from which readers."""
        self.slides: list[CardSlide] = []
        self._tabletop = tabletop

    def act(self, act: Act) -> None:
        match act:
            case Press(button):
                self.down.setdefault(button, self.now())
            case Release(button):
                self.down.pop(button, None)
            case Lift(reader) if cards := self.cards_on(reader):
                self.in_the_air[cards[-1]] = reader
            case Put(reader, card) if (source := self.in_the_air.pop(card, None)) != reader:
                self.slides.append((source, reader))
        self._tabletop.act(act)
