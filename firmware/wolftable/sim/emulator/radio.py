"""The air between the readers and the tags."""

from collections.abc import Callable
from itertools import combinations
from random import Random
from typing import NamedTuple

from wolftable.sim.emulator.tag import Tag

WEAK_FIELD_REACHES_STICKER = 0.1
FAINT_REPLIES_ARE_HEARD = {5: 0.5, 10: 0.1}
"""By how many dB the receiver's gain falls short. With any more, they never are."""
TOP_GAIN, TOP_GAIN_FAILURE_RATE = 48, 0.05
STRAY_FIELD_REACHES_NEIGHBOUR = 0.2
STRAY_REPLY_IS_MANGLED = 0.1


class Reply(NamedTuple):
    data: bytes
    bad_parity: bool = False
    collision: int = 0
    """The first bit, counted from 1, on which two tags disagreed."""


class Fields:
    """Which radio fields are on, and the worst that has been seen."""

    def __init__(self, are_neighbours: Callable[[int, int], bool]) -> None:
        self.on: set[int] = set()
        self.most = 0
        self.most_neighbouring = 0
        """The most pairs of neighbours that were ever on together."""
        self._are_neighbours = are_neighbours

    def add(self, reader: int) -> None:
        on = self.on
        on.add(reader)
        if len(on) > self.most:
            self.most = len(on)
        if len(on) > 1:
            pairs = sum(self._are_neighbours(*pair) for pair in combinations(on, 2))
            self.most_neighbouring = max(self.most_neighbouring, pairs)


class Antenna:
    """One reader's field, and the tags that lie in it, lowest first."""

    def __init__(self, number: int, fields: Fields, random: Random) -> None:
        self.tags: list[Tag] = []
        self.is_on = False
        self.weak = False
        self.gain = 33
        self.needs_gain = 0
        """The receiver gain, in dB, that its tags' replies take to be heard every time."""
        self.overhears: list[Antenna] = []
        """Antennas so close that this one, when empty, sometimes wakes their tags."""
        self.failure_rate = 0.0
        """The share of exchanges that are lost, or arrive with a parity error."""
        self.flip_rate = 0.0
        """The share of replies with a wrong bit that only the BCC or the CRC can show."""
        self.noisy_until = 0
        """Until then it hears interference after every request, whether or not a tag answers."""
        self._number = number
        self._fields = fields
        self._random = random
        self._off_since = 0
        self._reaches_stickers = self._is_deaf = False
        self._overheard: Antenna | None = None

    def switch_on(self, now: int) -> None:
        self.is_on = True
        self._fields.add(self._number)
        for tag in self.tags:
            tag.power_up(now, now - self._off_since)
        if self.weak:
            self._reaches_stickers = self._random.random() < WEAK_FIELD_REACHES_STICKER
        shortfall = self.needs_gain - self.gain
        self._is_deaf = shortfall > 0 and (
            self._random.random() >= FAINT_REPLIES_ARE_HEARD.get(shortfall, 0)
        )
        if self.overhears and not self.tags:
            self._stray(now)

    def switch_off(self, now: int) -> None:
        self.is_on = False
        self._fields.on.discard(self._number)
        self._off_since = now
        self._overheard = None

    def exchange(self, frame: bytes, last_bits: int, now: int) -> Reply | None:
        tags, flip_rate = self.tags, self.flip_rate
        if now < self.noisy_until:
            return Reply(self._random.randbytes(2), bad_parity=True)
        if self._is_deaf:
            return None
        if not tags:
            if self._overheard is None:
                return None
            tags, flip_rate = self._overheard.tags, STRAY_REPLY_IS_MANGLED
        if self.weak and not self._reaches_stickers:
            tags = [tag for tag in tags if not tag.is_sticker]
        failure_rate = self.failure_rate + TOP_GAIN_FAILURE_RATE * (self.gain == TOP_GAIN)
        if failure_rate and self._random.random() < failure_rate:
            return self._fail(tags, frame, last_bits, now)
        reply = _ask(tags, frame, last_bits, now)
        if flip_rate and reply is not None and self._random.random() < flip_rate:
            return reply._replace(data=self._flip_a_bit(reply.data))
        return reply

    def _stray(self, now: int) -> None:
        laden = [antenna for antenna in self.overhears if antenna.tags]
        if laden and self._random.random() < STRAY_FIELD_REACHES_NEIGHBOUR:
            self._overheard = self._random.choice(laden)
            for tag in self._overheard.tags:
                tag.power_up(now)

    def _fail(self, tags: list[Tag], frame: bytes, last_bits: int, now: int) -> Reply | None:
        failure = self._random.choice(("request mangled", "reply lost", "reply mangled"))
        reply = _ask(tags, b"" if failure == "request mangled" else frame, last_bits, now)
        if reply is None or failure == "reply lost":
            return None
        return Reply(self._flip_a_bit(reply.data), bad_parity=True)

    def _flip_a_bit(self, data: bytes) -> bytes:
        flipped = int.from_bytes(data) ^ 1 << self._random.randrange(8 * len(data))
        return flipped.to_bytes(len(data))


def _ask(tags: list[Tag], frame: bytes, last_bits: int, now: int) -> Reply | None:
    if len(tags) == 1:
        answer = tags[0].hear(frame, last_bits, now)
        return None if answer is None else Reply(answer)
    answers = [answer for tag in tags if (answer := tag.hear(frame, last_bits, now))]
    return _overlay(answers) if answers else None


def _overlay(answers: list[bytes]) -> Reply:
    """Several tags' answers, heard as one until the first bit that differs."""
    first, *others = (int.from_bytes(answer, "little") for answer in answers)
    differences = 0
    for other in others:
        differences |= first ^ other
    if not differences:
        return Reply(answers[0])
    lowest = differences & -differences
    heard = (first & lowest - 1).to_bytes(len(answers[0]), "little")
    return Reply(heard, collision=lowest.bit_length())
