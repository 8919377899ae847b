"""Reader modules on their cables, and the supply that they share."""

from collections.abc import Collection
from enum import Enum, auto
from random import Random

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.sim.emulator.header import Header
from wolftable.sim.emulator.mfrc522 import Mfrc522
from wolftable.sim.emulator.radio import Antenna, Fields
from wolftable.sim.emulator.tag import Tag
from wolftable.sim.emulator.timeline import Timeline
from wolftable_wiring.build import Build

CHIP_TOP_SPEED_HZ = 10_000_000
BYTE_IS_GARBLED = 1 / 20
DROP_OUT = (10 * MILLISECOND, 500 * MILLISECOND)
BETWEEN_DROP_OUTS = (2 * SECOND, 8 * SECOND)
RAIL_DRAINS_IN = 250 * MILLISECOND


class Outage(Enum):
    RAIL_OFF = auto()
    UNPLUGGED = auto()
    BAD_CONTACT = auto()


class Reader:
    """An RC522 module, with all that can go wrong between it and the hub."""

    def __init__(self, number: int, fields: Fields, timeline: Timeline, random: Random) -> None:
        self.number = number
        self.antenna = Antenna(number, fields, random)
        self.chip = Mfrc522(self.antenna)
        self.top_speed_hz = CHIP_TOP_SPEED_HZ
        self.top_speed_in_its_field_hz = CHIP_TOP_SPEED_HZ
        """The limit while its own field is on, and is picked up by SCK."""
        self.miso_stuck_at: int | None = None
        """The byte, 0x00 or 0xFF, that every read gives."""
        self.holds_miso = False
        self._timeline = timeline
        self._random = random
        self._outages = {Outage.RAIL_OFF}
        self._back_at = 0
        self._next_drop_out = NEVER

    def transfer(self, data: list[int], hz: int, now: int) -> None:
        """The chip's transfer, with whatever the cable does to it on the way."""
        is_disturbed = hz > self.top_speed_in_its_field_hz and self.antenna.is_on
        too_fast = (hz > self.top_speed_hz or is_disturbed) and not self._outages
        if too_fast:
            self._garble(data)
        self.chip.transfer(data, now)
        if too_fast:
            self._garble(data)
        if self.miso_stuck_at is not None:
            data[:] = [self.miso_stuck_at] * len(data)

    def lay(self, tag: Tag, now: int) -> None:
        self.antenna.tags.append(tag)
        tag.power_up(now)

    def take(self, tag: Tag, now: int) -> None:
        self.antenna.tags.remove(tag)
        self.chip.lose_tag(now)

    def lift_at(self, moment: int) -> None:
        """Has the top tag leave at that moment, even in the middle of a frame."""
        tags = self.antenna.tags
        self._timeline.at(moment, lambda now: self.take(tags[-1], now) if tags else None)

    def lose_power(self, outage: Outage, now: int) -> None:
        self._outages.add(outage)
        self.chip.power_down(now)

    def regain_power(self, outage: Outage, now: int) -> None:
        if self._outages == {outage}:
            self.chip.power_up(now)
        self._outages.discard(outage)

    def drop_out(self, duration: int) -> None:
        """Loses power once, from now."""
        self._drop_out(self._timeline.catch_up(), duration)

    def loosen_cable(self) -> None:
        """Drops out now, and again every few seconds."""
        self._next_drop_out = self._timeline.catch_up()
        self._wobble(self._next_drop_out)

    def secure_cable(self) -> None:
        self._next_drop_out = NEVER
        self.regain_power(Outage.BAD_CONTACT, self._timeline.catch_up())

    def _wobble(self, now: int) -> None:
        if now == self._next_drop_out:
            self._drop_out(now, self._random.randint(*DROP_OUT))
            self._next_drop_out = now + self._random.randint(*BETWEEN_DROP_OUTS)
            self._timeline.at(self._next_drop_out, self._wobble)

    def _drop_out(self, now: int, duration: int) -> None:
        self.lose_power(Outage.BAD_CONTACT, now)
        self._back_at = now + duration
        self._timeline.at(self._back_at, self._come_back)

    def _come_back(self, now: int) -> None:
        if now == self._back_at:
            self.regain_power(Outage.BAD_CONTACT, now)

    def _garble(self, data: list[int]) -> None:
        for place in range(len(data)):
            if self._random.random() < BYTE_IS_GARBLED:
                data[place] ^= 1 << self._random.randrange(8)


class ReaderRail:
    """What READER_ON switches: the full build's regulator, or the starter reader's RST pin."""

    def __init__(
        self, build: Build, readers: Collection[Reader], header: Header, timeline: Timeline
    ) -> None:
        self._readers = readers
        self._header = header
        self._timeline = timeline
        self._switch = build.pins["reader_on"]
        self._mux_enable = build.pins.get("reader_enable")
        self._drains_in = RAIL_DRAINS_IN if build.kind == "full" else 0
        self._is_on = self._is_dead = False
        self._drained_at = NEVER
        header.watch(self._switch, lambda level: self._follow())
        if self._mux_enable is not None:
            header.watch(self._mux_enable, lambda level: self._drain())

    def set_dead(self, dead: bool) -> None:
        self._is_dead = dead
        self._follow()

    def _follow(self) -> None:
        is_on = self._header.is_high(self._switch) and not self._is_dead
        if is_on == self._is_on:
            return
        now, self._is_on = self._timeline.catch_up(), is_on
        if is_on:
            self._clear_lockups_if_drained(now)
        else:
            self._drained_at = NEVER
            self._drain()
        for reader in self._readers:
            (reader.regain_power if is_on else reader.lose_power)(Outage.RAIL_OFF, now)

    def _drain(self) -> None:
        """Times the rail's draining, which needs the multiplexers to cut off the SPI pins."""
        if self._is_on:
            return
        now = self._timeline.catch_up()
        if self._mux_enable is None or self._header.is_high(self._mux_enable):
            self._drained_at = min(self._drained_at, now + self._drains_in)
        elif now < self._drained_at:
            self._drained_at = NEVER

    def _clear_lockups_if_drained(self, now: int) -> None:
        if now >= self._drained_at:
            for reader in self._readers:
                reader.chip.lockup = None
