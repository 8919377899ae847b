"""A table with no chips: acts become sensed values at once, so whole games take milliseconds."""

from contextlib import closing

from wolftable.core.clock import MILLISECOND, NEVER, VirtualClock
from wolftable.hardware.drivers.readers.card_tracker import NO_CARD
from wolftable.hardware.events import (
    Edge,
    Fault,
    ReaderState,
    Reading,
    SelfTestResult,
    Trouble,
    Watch,
)
from wolftable.sim.emulator import PowerCut
from wolftable.sim.players.acts import Lift, Mend, Press, Put, Release, Strike
from wolftable.sim.players.cards import BANK_CARD, PHONE, UIDS
from wolftable.table.outputs import RunSelfTest

NOTICED_IN = 200 * MILLISECOND
"""A card that is gone for less than this was only jogged."""


class PlainBackend:
    """Both the bench and the panel. Its lamps are the names of patterns, not colours."""

    def __init__(self, build):
        self.clock = VirtualClock()
        self.build = build
        self.patterns = {}
        self._cards = {}
        self._emptied = {}
        self._troubles = set()
        self._cuts = []
        self.close()

    def switch_on(self, settings):
        self._sensed = list(self._troubles)
        return closing(self)

    def close(self):
        self._sensed, self._told, self._watch, self._frame = [], {}, Watch(), None
        self.patterns = {}

    def cut_power_at(self, moment):
        self._cuts = sorted([*self._cuts, moment])

    def check_power(self):
        if self._cuts and self._cuts[0] <= self.clock.now():
            self._cuts.pop(0)
            raise PowerCut

    def do(self, act):
        match act:
            case Put(reader, card):
                for other in [other for other, cards in self._cards.items() if card in cards]:
                    self._cards[other].remove(card)
                    self._emptied[other] = self.clock.now()
                self._cards.setdefault(reader, []).append(card)
            case Lift(reader) if self._cards.get(reader):
                self._cards[reader].pop()
                self._emptied[reader] = self.clock.now()
            case Press(button) | Release(button):
                self._sensed.append(Edge(button, isinstance(act, Press), self.clock.now()))
            case Strike(fault, pod) | Mend(fault, pod):
                pods, mended = () if pod is None else (pod,), isinstance(act, Mend)
                (self._troubles.discard if mended else self._troubles.add)(Trouble(fault, pods))
                self._sensed.append(Trouble(fault, pods, mended=mended))
        self._due = 0

    def cards_on(self, reader):
        return tuple(self._cards.get(reader, ()))

    def frame(self):
        return self._frame

    def screen(self):
        return b""

    def lamps(self):
        return self.patterns

    def work(self):
        now = self.clock.now()
        if now >= self._due:
            self._due = NEVER
            for pod in sorted(self._watch.pods):
                self._read(pod, now)
        return self._due

    def sensed(self):
        sensed, self._sensed = self._sensed, []
        return sensed

    def present(self, table, commands):
        outputs = table.outputs
        if outputs.watch != self._watch:
            self._watch, self._due = outputs.watch, 0
            self._told = {
                pod: told for pod, told in self._told.items() if pod in outputs.watch.pods
            }
        if self._frame != (frame := outputs.notice or outputs.frame):
            self._frame = frame
        self.patterns = table.lamps()
        for command in commands:
            if isinstance(command, RunSelfTest):
                self._sensed.append(SelfTestResult(command.thorough, (), (), (), self.build.spi_hz))

    _due = 0

    def _read(self, pod, now):
        cards, told = self.cards_on(pod), self._told.get(pod)
        if Trouble(Fault.READER_ABSENT, (pod,)) in self._troubles:
            seen = ReaderState.DEAD, None
        elif len(cards) > 1 or cards in ((PHONE,), (BANK_CARD,)):
            seen = ReaderState.UNREADABLE, None
        elif cards:
            seen = ReaderState.CARD, UIDS[cards[0]].hex()
        else:
            seen = self._absence(pod, told, now)
        if seen != told:
            self._told[pod] = seen
            revived = told == (ReaderState.DEAD, None)
            late_by = now - self._emptied.get(pod, now) if seen[0] in NO_CARD else 0
            self._sensed.append(Reading(pod, seen[0], now, seen[1], revived, late_by=late_by))

    def _absence(self, pod, told, now):
        if told is None or pod not in self._emptied:
            return ReaderState.EMPTY, None
        if told[0] is ReaderState.GONE:
            return told
        patience = NEVER if self._watch.patience is None else self._watch.patience
        is_noticed = told[0] is ReaderState.EMPTY
        due = self._emptied[pod] + NOTICED_IN + is_noticed * patience
        self._due = min(self._due, max(due, now + 1))
        if now < due:
            return told
        return (ReaderState.GONE if is_noticed else ReaderState.EMPTY), None
