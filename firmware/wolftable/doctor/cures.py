"""What each trouble that the drivers sense means, and how it is mended."""

from dataclasses import dataclass

from wolftable.doctor.findings import Finding, button_wires, name_buttons, name_readers, real_pods
from wolftable.hardware.events import SHARED_READER, Fault, Trouble
from wolftable_wiring.build import (
    BUTTON_ADDRESS,
    LAMP_BOARDS,
    READER_ADDRESS,
    SCREEN_ADDRESSES,
    Build,
)

SPI_WIRES = ("sck", "mosi", "miso", "cs")


@dataclass(frozen=True)
class _Advice:
    problem: str
    cure: str
    detail: str = ""
    part: str = ""
    wires: tuple[str, ...] = ()
    is_note: bool = False


def _note(problem: str, cure: str, detail: str = "", part: str = "") -> _Advice:
    return _Advice(problem, cure, detail, part, is_note=True)


_ADVICE = {
    Fault.READER_ABSENT: _Advice(
        "No reader answers.",
        "Check the cable and the solder.",
        "The reader needs wires 1 to 6 of the ribbon, and its own header soldered.",
    ),
    Fault.READERS_SILENT: _Advice(
        "None answers.",
        "Check the regulator, EN and the SPI wires.",
        "Any of the first six wires below would do this if it were off, or swapped with another. "
        "The address wires cannot be tested until a reader answers.",
        "All readers",
        (*SPI_WIRES, "reader_on", "reader_enable", *READER_ADDRESS),
    ),
    Fault.SLOW_WIRING: _Advice(
        "Signals are garbled.",
        "Shorten the cable, check its ground.",
        "Ground is wire 4 of the ribbon. If the cable has to be over 1.5 m, set cable_metres "
        "under [wiring], which holds SPI at its slowest.",
    ),
    Fault.LOOSE_CABLE: _Advice(
        "The reader keeps losing power.",
        "Check the cable.",
        "Its supply is wires 2 and 4 of the ribbon. Press both plugs home, or crimp them again.",
    ),
    Fault.READER_LOCKUP: _Advice(
        "The reader locked up.",
        "Replace it if that recurs.",
        "It heard no card until it had been switched off and on.",
    ),
    Fault.WEAK_ANTENNA: _Advice(
        "Weak reader.",
        "Centre the card, or replace the reader.",
        "Keep metal 3 cm away. MIFARE Classic cards need less field than stickers do.",
    ),
    Fault.NEIGHBOUR_READ: _Advice(
        "Both read one card.",
        "Move them 12 cm apart.",
        "Metal nearby can carry a field too.",
    ),
    Fault.STACKED_CARDS: _Advice(
        "More than one card.", "Leave only one.", "Look for a stray sticker under the cover too."
    ),
    Fault.BUTTON_STUCK: _Advice(
        "The button is stuck.",
        "Free it, or look for a short.",
        "Its wire stays low, and no press counts until it has been released.",
    ),
    Fault.OLED_NO_ACK: _Advice(
        "It does not answer.",
        "Check SDA, SCL and its supply.",
        f"Nothing acknowledges {' or '.join(map(hex, SCREEN_ADDRESSES))}. Strap the module for "
        "I2C, bridge any diode in SDA (often D2), and see that RES is not held low.",
        "Screen",
        ("oled_sda", "oled_scl", "oled_reset"),
    ),
    Fault.NO_SPEAKER: _Advice(
        "None is found.",
        "Plug in a USB one, or read the captions.",
        "If `aplay -l` lists it, put part of its name in the speaker setting.",
        "Speaker",
    ),
    Fault.UNDERVOLTAGE: _Advice(
        "It is too weak.",
        "Use 5.1 V, and 3 A or more.",
        "A thin or long supply cable does this too. Mend it before blaming any pod.",
        "Power supply",
    ),
    Fault.CLONE_VERSION: _note("The reader is a clone.", "It may stay if it reads well."),
    Fault.MISO_HELD: _note(
        "The reader never lets go of MISO.", "It may stay.", "No other reader shares its wire."
    ),
    Fault.FLAKY_READS: _note(
        "Some reads fail.", "Centre the card.", "The table tries again, and loses nothing."
    ),
    Fault.RESTING_CARD: _note("A resting card answers every second call.", "That is normal."),
    Fault.LONG_UID: _note("The card's UID comes in parts.", "That is normal for stickers."),
    Fault.BUTTON_NOISE: _note(
        "The button's wire flickers.",
        "The table ignores that.",
        "Its 100 nF capacitor should smooth most of it away.",
    ),
    Fault.OLED_NO_RESET: _note(
        "It has a RES pin.", "Keep that wired.", "The table pulses it at every start.", "Screen"
    ),
    Fault.AUDIO_CARD_MOVES: _note(
        "Its card number has moved.",
        "The table goes by its name.",
        "It came up before one of the Pi's own sound cards.",
        "Speaker",
    ),
}
_SHARED_READER_ADVICE = {
    Fault.READER_ABSENT: _Advice(
        "It does not answer.",
        "Check its wires and the solder.",
        "Any of the wires below would do this if it were off, or swapped with another.",
        wires=(*SPI_WIRES, "reader_on"),
    ),
    Fault.SLOW_WIRING: _Advice(
        "Signals are garbled.", "Keep its leads under 20 cm.", "Check its ground too."
    ),
    Fault.LOOSE_CABLE: _Advice(
        "It keeps losing power.", "Check 3.3 V, ground and RST.", wires=("reader_on",)
    ),
}


def explain(trouble: Trouble, build: Build) -> Finding | None:
    """None for a fault that no driver senses."""
    if trouble.fault is Fault.MUX_ADDRESS_OPEN:
        mux, _, line = trouble.part.rpartition(" ")
        return open_address_wire((BUTTON_ADDRESS if mux else READER_ADDRESS)[int(line[1])])
    if trouble.fault is Fault.LAMP_BOARD_MISSING:
        return _missing_lamp_boards(trouble.part.split() or [*LAMP_BOARDS])
    shared = _SHARED_READER_ADVICE if trouble.pods == (SHARED_READER,) else {}
    if (advice := (_ADVICE | shared).get(trouble.fault)) is None:
        return None
    part, wires, detail = advice.part, advice.wires, advice.detail
    if trouble.fault in (Fault.BUTTON_STUCK, Fault.BUTTON_NOISE):
        part, wires = name_buttons(trouble.pods, build), button_wires(trouble.pods, build)
        if build.kind == "full" and len(trouble.pods) >= max(2, build.pods):
            wires += ("button_signal",)
    elif trouble.fault is Fault.CLONE_VERSION:
        detail = f"Its version reads {trouble.part}."
    part = part or name_readers(trouble.pods, build)
    pods = real_pods(trouble.pods)
    return Finding(
        trouble.fault, part, advice.problem, advice.cure, detail, pods, wires, advice.is_note
    )


def open_address_wire(wire: str) -> Finding:
    mux, line = wire.split("_")
    return Finding(
        Fault.MUX_ADDRESS_OPEN,
        f"{mux.title()} mux {line.upper()}",
        "This address wire is off.",
        "Join it to its pin.",
        "Two pod numbers reach one pod. A wire on the wrong pin of the header does the same.",
        wires=(wire,),
    )


def _missing_lamp_boards(colours: list[str]) -> Finding:
    if len(colours) == len(LAMP_BOARDS):
        return Finding(
            Fault.LAMP_BOARD_MISSING,
            "Lamp boards",
            "None answers.",
            "Check their 3.3 V, SDA and SCL.",
            "Red is 0x40, green 0x41 and blue 0x42. The two wires may be swapped.",
            wires=("lamp_sda", "lamp_scl"),
        )
    addresses = " or ".join(hex(LAMP_BOARDS[colour]) for colour in colours)
    return Finding(
        Fault.LAMP_BOARD_MISSING,
        f"{', '.join(colours).capitalize()} board",
        f"No answer at {addresses}.",
        "Check its wires and bridge.",
        "Red has no address bridge, green has A0 and blue has A1. The other colours stand in.",
    )
