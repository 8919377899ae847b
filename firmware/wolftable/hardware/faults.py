"""The catalogue of faults: what each one is, and its cure.

The doctor, the table's notices, the emulator's list and the manual all go by it.
"""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from wolftable.hardware.board import SAMPLE_RATE
from wolftable.hardware.events import Fault
from wolftable_wiring.build import LAMP_ENABLE, READER_ADDRESS, SCREEN_ADDRESSES

_SPI_WIRES = ("sck", "mosi", "miso", "cs")
_FLOATING_MISO = "On a Pi 5, MISO without R18 (10 kΩ to ground) can also look like this."


@dataclass(frozen=True)
class Advice:
    """The words for one fault. The doctor fills in what stands in braces."""

    problem: str
    cure: str
    """With the problem, it fits the table's screen."""
    detail: str = ""
    """The rest, for a terminal."""
    part: str = ""
    wires: tuple[str, ...] = ()
    is_note: bool = False
    about: str = ""
    """What the fault is, where the part and the problem do not say so by themselves."""

    @property
    def summary(self) -> str:
        """What the fault is, for a list of faults."""
        return self.about or ": ".join(filter(None, (self.part, self.problem)))


_note = partial(Advice, is_note=True)

INJECTABLE = {
    Fault.READER_ABSENT: Advice(
        "No reader answers.",
        "Check the cable and the solder.",
        "The reader needs wires 1 to 6 of the ribbon, and its own header soldered.",
        about="The reader is unplugged or unsoldered.",
    ),
    Fault.READERS_SILENT: Advice(
        "None answers.",
        "Check the regulator, EN and the SPI wires.",
        "Any of the first six wires below would do this if it were off, or swapped with another. "
        "The address wires cannot be tested until a reader answers.",
        "All readers",
        (*_SPI_WIRES, "reader_on", "reader_enable", *READER_ADDRESS),
    ),
    Fault.CLONE_VERSION: _note(
        "The reader is a clone.", "It may stay if it reads well.", "Its version reads {version}."
    ),
    Fault.SLOW_WIRING: Advice(
        "Signals are garbled.",
        "Shorten the cable, check its ground.",
        "Ground is wire 4 of the ribbon. If the cable has to be over 1.5 m, set cable_metres "
        "under [wiring], which holds SPI at its slowest. If it fails even so, the reader's field "
        "may be disturbing SCK: put a Schmitt buffer (74LVC1G17) in that wire, at the pod.",
    ),
    Fault.MISO_HELD: _note(
        "The reader never lets go of MISO.", "It may stay.", "No other reader shares its wire."
    ),
    Fault.LOOSE_CABLE: Advice(
        "The reader keeps losing power.",
        "Check the cable.",
        "Its supply is wires 2 and 4 of the ribbon. Press both plugs home, or crimp them again.",
    ),
    Fault.READER_LOCKUP: Advice(
        "The reader locked up.",
        "Replace it if that recurs.",
        "It heard no card until it had been switched off and on.",
    ),
    Fault.WEAK_ANTENNA: Advice(
        "Weak reader.",
        "Centre the card, or replace the reader.",
        "Keep metal 3 cm away. MIFARE Classic cards need less field than stickers do.",
    ),
    Fault.RESTING_CARD: _note("A resting card answers every second call.", "That is normal."),
    Fault.LONG_UID: _note("The card's UID comes in parts.", "That is normal for stickers."),
    Fault.NEIGHBOUR_READ: Advice(
        "Both read one card.",
        "Move them 12 cm apart.",
        "Metal nearby can carry a field too.",
        about="Two neighbouring readers read the same card.",
    ),
    Fault.STACKED_CARDS: Advice(
        "More than one card.", "Leave only one.", "Look for a stray sticker under the cover too."
    ),
    Fault.NOT_A_CARD: Advice(
        "A phone or a bank card.",
        "Use a card with a sticker.",
        "A phone makes up a new UID each time, so the table could not know it again. Bank and "
        "travel cards are refused too, so that a wallet on the table is never dealt in.",
    ),
    Fault.FLAKY_READS: _note(
        "Some reads fail.", "Centre the card.", "The table tries again, and loses nothing."
    ),
    Fault.MUX_ADDRESS_OPEN: Advice(
        "This address wire is off.",
        "Join it to its pin.",
        "Two pod numbers reach one pod. A wire on the wrong pin of the header does the same.",
        about="An address wire is off, so two pod numbers reach one pod.",
    ),
    Fault.BUTTON_NOISE: _note(
        "The button's wire flickers.",
        "The table ignores that.",
        "Its 100 nF capacitor should smooth most of it away.",
    ),
    Fault.BUTTON_STUCK: Advice(
        "The button is stuck.",
        "Free it, or look for a short.",
        "Its wire stays low, and no press counts until it has been released.",
    ),
    Fault.LAMP_BOARD_MISSING: Advice(
        "No answer at {addresses}.",
        "Check its wires and bridge.",
        "Red has no address bridge, green has A0 and blue has A1. The other colours stand in.",
        about="A lamp board does not answer.",
    ),
    Fault.OLED_NO_ACK: Advice(
        "It does not answer.",
        "Check SDA, SCL and its supply.",
        f"Nothing acknowledges {' or '.join(map(hex, SCREEN_ADDRESSES))}. Strap the module for "
        "I2C, bridge any diode in SDA (often D2), and see that RES is not held low.",
        "Screen",
        ("oled_sda", "oled_scl", "oled_reset"),
    ),
    Fault.OLED_NO_RESET: _note(
        "It has a RES pin.", "Keep that wired.", "The table pulses it at every start.", "Screen"
    ),
    Fault.OLED_WRONG_CHIP: Advice(
        "The picture is broken.",
        'Set display = "{other}".',
        'That is under [wiring] in the settings, where it is now "{display}".',
        "Screen",
    ),
    Fault.AUDIO_CARD_MOVES: _note(
        "Its card number has moved.",
        "The table goes by its name.",
        "It came up before one of the Pi's own sound cards.",
        "Speaker",
    ),
    Fault.NO_SPEAKER: Advice(
        "None is found.",
        "Plug in a USB one, or read the captions.",
        "If `aplay -l` lists it, put part of its name in the speaker setting.",
        "Speaker",
    ),
    Fault.UNDERVOLTAGE: Advice(
        "It is too weak.",
        "Use 5.1 V, and 3 A or more.",
        "A thin or long supply cable does this too. Mend it before blaming any pod.",
        "Power supply",
    ),
    Fault.GPIO_UNAVAILABLE: Advice(
        "{message}", "", part="Pins and buses", about="A pin or a bus cannot be opened."
    ),
    Fault.READER_NOISE: Advice(
        "The reader hears only noise.",
        "Move chargers and phones away.",
        "A wireless charger, a dimmer or another reader nearby can drown the cards' answers.",
    ),
    Fault.LAMPS_FROZEN: Advice(
        "They stopped while lit.",
        "Check the boards' SDA and SCL.",
        "A board that loses its bus keeps its lamps as they were.",
        "Lamps",
        ("lamp_sda", "lamp_scl"),
    ),
    Fault.NO_BLANKING: _note(
        "No wire can switch the light off.",
        "Wire {wire}.",
        "Without it, a fault at night can leave a secret lit, and the table can only warn of "
        "that. {how}",
        about="The lamps or the screen cannot be darkened if they stop answering.",
    ),
    Fault.SPEAKER_DROPOUT: Advice(
        "It dropped out for a while.",
        "Check its plug and the supply.",
        "A loud speaker on a weak supply does this too.",
        "Speaker",
    ),
    Fault.SPEAKER_TOO_FAST: _note(
        "It plays too fast.",
        "The table makes up for that.",
        f"Asked for {SAMPLE_RATE} samples a second, its card takes {{hz}}.",
        "Speaker",
    ),
    Fault.WRONG_GAIN: Advice(
        "It needs another gain.",
        "Set receiver_gain = {gain}.",
        "That is under [wiring] in the settings, where it is now {now}. It holds for every reader, "
        "so run the check again afterwards.",
        about="A weak, flaky or silent reader reads well at another receiver gain.",
    ),
}
"""The faults that an emulated table can be given by name."""

CATALOGUE = INJECTABLE | {
    Fault.SECRET_SHOWING: Advice(
        "A secret may still be lit.",
        "Cover it, or switch the table off.",
        "It stopped answering at night, and no wire could darken it.",
    ),
    Fault.NO_CARD: Advice(
        "No card was read.",
        "Centre it, or replace the reader.",
        "The reader answers. Some cheap ones read the card that they come with, but no sticker. "
        "Others need a reset: in a pod, C25 (1 µF) from RST to ground gives one.",
    ),
    Fault.NO_HARD_RESET: Advice(
        "It does not switch readers off.",
        "Check its wire.",
        "They kept their settings while it was low, so one that locks up could not be revived. "
        "It may be swapped with the screen's RES, which is also high while the table runs.",
        "READER_ON",
        ("reader_on", "oled_reset"),
    ),
    Fault.WIRES_SWAPPED: Advice(
        "The {what} wires are swapped.", "Change them over.", about="Two wires are swapped."
    ),
    Fault.WRONG_SOCKET: Advice(
        "It is in socket {socket}.",
        "Switch off, and move it to socket {pod}.",
        about="A pod is in the wrong socket.",
    ),
    Fault.WRONG_CHANNEL: Advice(
        "The {mux} comes as another's.",
        "Check its mux channel.",
        "{routes} Pod n belongs on channel n-1. If it is there, check the wires below.",
        about="A pod's reader or button is on another pod's channel.",
    ),
    Fault.BUTTON_DEAD: Advice("No press came.", "Check the button and its wire.", "{wiring}"),
    Fault.LAMP_DARK: Advice(
        "The lamp is not right.",
        "Check the LED and its wire.",
        "An LED that stays dark is most often the wrong way round.",
    ),
    Fault.SPEAKER_SILENT: Advice(
        "It was not heard.",
        "Turn it up, and the volume too.",
        "See that the speaker setting names the right card. The table sets that card's own level "
        "at every start, so a change made in `alsamixer` does not last.",
        "Speaker",
    ),
    Fault.SETTINGS: Advice("{message}", "", about="The settings file has a mistake."),
    Fault.WIRING_PLAN: Advice(
        "The {rule} rule {verdict} it.",
        "",
        "{message}",
        "Wiring plan",
        about="The wiring in the settings breaks a rule.",
    ),
    Fault.SPI_SPEED: _note(
        "The fastest safe speed is found.",
        "Set spi_hz = {hz}.",
        "That is under [wiring] in the settings, where it is now {now}. An idle Pi may clock SPI "
        "slower than it is set. If a busy one then garbles, the table drops to 250 kHz.",
        "Readers",
    ),
    Fault.UNCHECKED: _note(
        "Nobody answered about {what}.", "Run the check again.", about="A part was not checked."
    ),
    Fault.UNFINISHED: Advice("It was stopped early.", "Run it again.", part="The check"),
}

Case = Literal["shared reader", "all boards", "enable wire", "dark", "one colour", "no card"]

SPECIAL_CASES: dict[tuple[Fault, Case | None], Advice] = {
    (Fault.READER_ABSENT, "shared reader"): Advice(
        "It does not answer.",
        "Check its wires and the solder.",
        "Any of the wires below would do this if it were off, or swapped with another.",
        wires=(*_SPI_WIRES, "reader_on"),
    ),
    (Fault.SLOW_WIRING, "shared reader"): Advice(
        "Signals are garbled.",
        "Keep its leads under 20 cm.",
        f"Check its ground too. {_FLOATING_MISO}",
    ),
    (Fault.MISO_HELD, "shared reader"): _note(
        "The reader never lets go of MISO.", "It may stay.", _FLOATING_MISO
    ),
    (Fault.LOOSE_CABLE, "shared reader"): Advice(
        "It keeps losing power.", "Check 3.3 V, ground and RST.", wires=("reader_on",)
    ),
    (Fault.LAMP_BOARD_MISSING, "all boards"): Advice(
        "None answers.",
        "Check their 3.3 V, SDA and SCL.",
        "Red is 0x40, green 0x41 and blue 0x42. The two wires may be swapped.",
        "Lamp boards",
        ("lamp_sda", "lamp_scl"),
    ),
    (Fault.NO_HARD_RESET, "enable wire"): Advice(
        "It does not disconnect pods.",
        "Check its wire.",
        "A reader answered while it was high, so the SPI pins would feed the readers in a reset.",
        "Reader mux EN",
        ("reader_enable",),
    ),
    (Fault.OLED_NO_RESET, "dark"): Advice(
        "It answers, but stays dark.",
        "Wire its RES pin.",
        "A module with that pin needs a pulse on it. "
        "One with none may need another display setting.",
        "Screen",
        ("oled_reset",),
    ),
    (Fault.LAMP_DARK, "one colour"): Advice(
        "The lamp shows no {colour}.",
        "Check the LED and its wire.",
        "That is wire {wire} of the ribbon. The LED must have a common cathode.",
    ),
    (Fault.LAMP_DARK, "all boards"): Advice(
        "No lamp lights.",
        "Check the OE wire, and the LEDs.",
        "The lamps are dark unless the Pi holds the boards' OE low. An LED that stays dark is "
        "most often the wrong way round.",
        wires=(LAMP_ENABLE,),
    ),
    (Fault.UNCHECKED, "no card"): _note("No card answered, so no read rate.", "Lay one there."),
}
