"""Asking a tag for its whole UID, by ISO 14443-A."""

from functools import lru_cache, reduce
from operator import xor

from wolftable.hardware.drivers.readers.rc522 import Miss, RadioFrame, Rc522, frame
from wolftable.hardware.drivers.tasks import Steps

POWER_UP = 5_100
"""How long a tag needs a field before it answers, and needs none to forget its state."""

LEVELS = (0x93, 0x95, 0x97)
CASCADE_TAG = b"\x88"
MORE_LEVELS, SMART_CARD = 0x04, 0x20
RANDOM_UID = 0x08

WAKE_UP = frame(b"\x52", reply_bytes=2, last_bits=7)
ANTICOLLISION = {level: frame(bytes([level, 0x20]), reply_bytes=5) for level in LEVELS}

Found = bytes | Miss


def crc_a(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return crc.to_bytes(2, "little")


def identify(chip: Rc522, known: bytes | None, calls: int, attempts: int = 2) -> Steps[Found]:
    """Reads the tag in a powered field. If it is the known one, that takes fewer frames.

    Only a tag that answers none of the calls is `SILENCE`.
    """
    found = yield from wake(chip, calls)
    if found is Miss.SILENCE:
        return found
    if known and isinstance(found, bytes):
        if (yield from _confirm(chip, known)):
            return known
        found = yield from wake(chip, calls=2)
    while True:
        if isinstance(found, bytes):
            found = yield from _read(chip)
        attempts -= 1
        if found not in (Miss.SILENCE, Miss.NOISE):
            return found
        if not attempts:
            return Miss.NOISE
        found = yield from wake(chip, calls=2)  # A half-selected tag ignores the first.


def wake(chip: Rc522, calls: int) -> Steps[bytes | Miss]:
    for _ in range(calls):
        if (answer := (yield from chip.exchange(WAKE_UP))) is not Miss.SILENCE:
            return answer
    return Miss.SILENCE


def _read(chip: Rc522) -> Steps[Found]:
    uid = b""
    for level in LEVELS:
        part = yield from chip.exchange(ANTICOLLISION[level])
        if isinstance(part, Miss):
            return part
        if part != _checked(part[:4]):
            return Miss.NOISE
        answer = yield from chip.exchange(_select(level, part))
        if isinstance(answer, Miss):
            return answer
        if answer[1:] != crc_a(answer[:1]):
            return Miss.NOISE
        if not answer[0] & MORE_LEVELS:
            is_stranger = answer[0] & SMART_CARD or (not uid and part[0] == RANDOM_UID)
            return Miss.STRANGER if is_stranger else uid + part[:4]
        uid += part[1:4]
    return Miss.NOISE


def _confirm(chip: Rc522, uid: bytes) -> Steps[bool]:
    """Selects by the remembered bytes and reads the rest, so that every byte is checked."""
    selections, question, expected = _confirmation(uid)
    for selection in selections:
        if isinstance((yield from chip.exchange(selection)), Miss):
            return False
    return (yield from chip.exchange(question)) == expected


@lru_cache(maxsize=256)
def _confirmation(uid: bytes) -> tuple[list[RadioFrame], RadioFrame, bytes]:
    parts = [_checked(CASCADE_TAG + uid[at : at + 3]) for at in range(0, len(uid) - 4, 3)]
    selections = [_select(level, part) for level, part in zip(LEVELS, parts, strict=False)]
    return selections, ANTICOLLISION[LEVELS[len(parts)]], _checked(uid[-4:])


@lru_cache(maxsize=256)
def _select(level: int, part: bytes) -> RadioFrame:
    request = bytes([level, 0x70, *part])
    return frame(request + crc_a(request), reply_bytes=3)


def _checked(part: bytes) -> bytes:
    return part + bytes([reduce(xor, part)])
