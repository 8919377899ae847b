"""An ISO 14443-A tag, as far as waking it, selecting it and halting it."""

from enum import Enum, auto
from functools import lru_cache, reduce
from operator import xor
from random import Random
from typing import NamedTuple

from wolftable.core.clock import MILLISECOND, NEVER
from wolftable.core.errors import InputError

POWER_UP = 5 * MILLISECOND
FORGETS_AFTER = 5 * MILLISECOND

REQA = b"\x26"
WUPA = b"\x52"
HLTA = b"\x50\x00\x57\xcd"
CASCADE_TAG = b"\x88"
SELECT_CODES = (b"\x93", b"\x95", b"\x97")
ATQA = {4: b"\x04\x00", 7: b"\x44\x00", 10: b"\x84\x00"}
RANDOM_UID = b"\x08"

SAK_STICKER = 0x00
SAK_INCOMPLETE = 0x04
SAK_CLASSIC = 0x08
SAK_SMART_CARD = 0x20


@lru_cache(maxsize=1024)
def crc(data: bytes, preset: int = 0x6363) -> bytes:
    """CRC_A, low byte first."""
    value = preset
    for byte in data:
        value ^= byte
        for _ in range(8):
            value = value >> 1 ^ 0x8408 if value & 1 else value >> 1
    return value.to_bytes(2, "little")


class Level(NamedTuple):
    """The two exchanges of one cascade level."""

    anticollision: bytes
    uid_and_bcc: bytes
    select: bytes
    sak_and_crc: bytes


@lru_cache(maxsize=256)
def cascade(uid: bytes, sak: int) -> tuple[Level, ...]:
    last = len(uid) - 4
    parts = [(CASCADE_TAG + uid[at : at + 3], SAK_INCOMPLETE) for at in range(0, last, 3)]
    levels = []
    for code, (part, answer) in zip(SELECT_CODES, [*parts, (uid[last:], sak)], strict=False):
        checked = part + bytes([reduce(xor, part)])
        select, sak_byte = code + b"\x70" + checked, bytes([answer])
        levels.append(
            Level(code + b"\x20", checked, select + crc(select), sak_byte + crc(sak_byte))
        )
    return tuple(levels)


class State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


IDLE, READY, ACTIVE, HALT = State


class Tag:
    """A sticker, a card or a phone. `uid` names it even if, as a phone, it gives others out."""

    def __init__(self, uid: bytes, random: Random, sak: int | None = None) -> None:
        if len(uid) not in ATQA:
            raise InputError(f"No tag has a UID of {len(uid)} bytes. Give 4, 7 or 10.")
        self.uid = uid
        is_phone = len(uid) == 4 and uid.startswith(RANDOM_UID)
        usual_sak = SAK_SMART_CARD if is_phone else SAK_STICKER if self.is_sticker else SAK_CLASSIC
        self.sak = usual_sak if sak is None else sak
        self.state = self._rests_in = IDLE
        self._random = random if is_phone else None
        self._levels = cascade(uid, self.sak)
        self._depth = 0
        self._awake_at = NEVER

    @property
    def is_sticker(self) -> bool:
        return len(self.uid) > 4

    def power_up(self, now: int, unpowered_for: int = NEVER) -> None:
        self._awake_at = now + POWER_UP
        if unpowered_for >= FORGETS_AFTER:
            self.state = self._rests_in = IDLE
            if self._random is not None:
                self._levels = cascade(RANDOM_UID + self._random.randbytes(3), self.sak)

    def hear(self, frame: bytes, last_bits: int, now: int) -> bytes | None:
        """The tag's answer to a frame that begins now, if it gives one."""
        if now < self._awake_at:
            return None
        state = self.state
        if state is READY:
            answer = self._be_singled_out(frame, last_bits)
            if answer is None:
                self.state = self._rests_in
            return answer
        if state is ACTIVE:
            self.state = HALT if frame == HLTA and not last_bits else self._rests_in
        elif last_bits == 7 and (frame == WUPA or (frame == REQA and state is IDLE)):
            self.state, self._rests_in, self._depth = READY, state, 0
            return ATQA[len(self.uid)]
        return None

    def _be_singled_out(self, frame: bytes, last_bits: int) -> bytes | None:
        level = self._levels[self._depth]
        if not last_bits:
            if frame == level.anticollision:
                return level.uid_and_bcc
            if frame == level.select:
                self._depth += 1
                if self._depth == len(self._levels):
                    self.state = ACTIVE
                return level.sak_and_crc
        return _rest_of_uid(level, frame, last_bits)


def _rest_of_uid(level: Level, frame: bytes, last_bits: int) -> bytes | None:
    """The answer to an anticollision frame that already holds the first bits of the UID."""
    whole_bytes = len(frame) - bool(last_bits)
    header = bytes([level.select[0], whole_bytes << 4 & 0xFF | last_bits])
    if not 2 <= whole_bytes < 7 or not frame.startswith(header):
        return None
    known = (1 << 8 * (whole_bytes - 2) + last_bits) - 1
    uid = int.from_bytes(level.uid_and_bcc, "little")
    if int.from_bytes(frame[2:], "little") != uid & known:
        return None
    return (uid & ~known).to_bytes(5, "little")[whole_bytes - 2 :]
