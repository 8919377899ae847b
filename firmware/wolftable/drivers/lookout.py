"""Turns one reader's glimpses into steady readings. It touches no hardware."""

from enum import IntEnum, auto

from wolftable.clock import MILLISECOND, NEVER, SECOND
from wolftable.drivers.iso14443 import Found
from wolftable.drivers.rc522 import Miss
from wolftable.drivers.report import Report, Tally
from wolftable.sensed import Fault, Reading, Sight, Trouble

JOG = 160 * MILLISECOND
"""A card that is missing for less than this was only knocked."""
MUDDLE, MUDDLED_VISITS = 500 * MILLISECOND, 6
"""How long, and for how many visits in a row, something must be unreadable to be called so."""
LOOK_AGAIN = 80 * MILLISECOND
DOUBTFUL_SILENCES = 12
"""On a reader that is known to miss things, this many silent visits make a lift."""
OUTAGE = SECOND
"""A reader that is back sooner than this, as after a tug at its cable, is never called dead."""


class Remedy(IntEnum):
    """What has been tried on the reader since its card went missing."""

    NOTHING = auto()
    SOFT_RESET = auto()
    HARD_RESET = auto()


class Lookout:
    def __init__(self, pod: int, report: Report) -> None:
        self.pod, self._report = pod, report
        self.card: bytes | None = None
        """The card last reported, kept while it is away."""
        self.fresh_reader = False
        """The reader has just been reset or come back, and has yet to show whether that helped."""
        self.remedy = Remedy.NOTHING
        self.doubted = False
        self._dropouts = Tally(times=4, within_seconds=10)
        self.begin()

    def begin(self) -> None:
        """Starts over, so that a first reading will be sent."""
        self.sight: Sight | None = None
        self.glimpse: bytes | None = None
        """The UID that the latest visit read."""
        self.hurry_at = NEVER
        """When a visit out of turn would settle something."""
        self.missing_since: int | None = None
        self.fresh_reader = False
        self._matches = self._silences = self._muddles = self._collisions = self._muddled_since = 0
        self._failing_since: int | None = None

    def calls(self, now: int) -> int:
        """How often to call before taking silence for an answer. A lost reply wastes two calls."""
        if self.fresh_reader and self.card:
            return 8
        if self.sight in (Sight.EMPTY, Sight.GONE):
            return 4 if self.glimpse else 1
        return 8 if self.missing_since is not None and now - self.missing_since >= JOG else 4

    def is_news(self, found: Found) -> bool:
        if self.sight is Sight.CARD:
            return found != self.card
        return found is not Miss.SILENCE or self.sight not in (Sight.EMPTY, Sight.GONE)

    def see(self, found: Found, began: int, now: int, *, disputed: bool = False) -> None:
        """Takes the outcome of a visit. A disputed UID is one that another reader sees too."""
        self.hurry_at, self._failing_since = NEVER, None
        uid = found if isinstance(found, bytes) else None
        if uid is None and self._matches == 1 and self.glimpse == self.card:
            self._note_dropout(now)
        self._matches = 0 if uid is None or disputed else 1 + self._matches * (uid == self.glimpse)
        self.glimpse = uid
        if found is Miss.SILENCE or disputed:
            self._see_nothing(began, now)
        elif isinstance(found, Miss):
            self._see_muddle(found, now)
        elif self._matches >= 2 or (self.sight is Sight.CARD and found == self.card):
            self._see_card(found, now)
        else:
            self._see_muddle(Miss.NOISE, now)  # UIDs that never repeat are no card either.
            self.hurry_at = now if self._muddles < MUDDLED_VISITS else NEVER

    def fail(self, now: int, *, at_once: bool) -> None:
        """Takes a visit that found the reader out of order."""
        self.interrupt()
        self.fresh_reader, self.hurry_at = True, now
        if self._failing_since is None:
            self._failing_since = now
        if at_once or now - self._failing_since >= OUTAGE:
            self.missing_since = None
            self._tell(Sight.DEAD, now)

    def interrupt(self) -> None:
        """Drops half-made conclusions, which a gap in the watch would spoil."""
        self._matches = self._muddles = self._silences = 0
        if self.sight not in (Sight.EMPTY, Sight.GONE):
            self.missing_since = None

    def has_outwaited(self, patience: int, now: int) -> bool:
        """Whether a card that was here has been missing for so long that the reader is suspect."""
        if self.sight is not Sight.EMPTY or not self.card or self.missing_since is None:
            return False
        undecided = self.fresh_reader or self._muddles > 0
        return not undecided and now - self.missing_since >= patience

    def note_remedy(self, remedy: Remedy, now: int) -> None:
        self.remedy, self.fresh_reader, self.hurry_at = remedy, True, now

    def give_up(self, now: int) -> None:
        self._tell(Sight.GONE, now)

    def _see_card(self, uid: bytes, now: int) -> None:
        if self.sight is not Sight.CARD or uid != self.card:
            revived = self.fresh_reader and uid == self.card
            if revived and self.remedy is not Remedy.NOTHING and self.sight is Sight.EMPTY:
                lockup = Trouble(Fault.READER_LOCKUP, (self.pod,))
                self._report.flag(lockup)
                self._report.flag(lockup, stands=False)
            self._report.flag(Trouble(Fault.STACKED_CARDS, (self.pod,)), stands=False)
            self._report.sensed.append(Reading(self.pod, Sight.CARD, now, uid.hex(), revived))
            self.sight, self.card = Sight.CARD, uid
        self.missing_since, self.fresh_reader, self.remedy = None, False, Remedy.NOTHING
        self._silences = self._muddles = 0

    def _see_nothing(self, began: int, now: int) -> None:
        self._muddles, self.fresh_reader = 0, False
        self._silences += 1
        if self.missing_since is None:
            self.missing_since = now
        if self.sight in (Sight.EMPTY, Sight.GONE):
            return
        doubted = self.doubted or self._dropouts.recurs(now)
        if doubted and self._silences < DOUBTFUL_SILENCES:
            self.hurry_at = now
        elif began - self.missing_since < JOG:
            self.hurry_at = self.missing_since + JOG
        else:
            self._tell(Sight.EMPTY, now)

    def _see_muddle(self, miss: Miss, now: int) -> None:
        if not self._muddles:
            self._muddled_since, self._collisions = now, 0
        self._muddles += 1
        self._collisions += miss is Miss.COLLISION
        if self._muddles >= MUDDLED_VISITS and now - self._muddled_since >= MUDDLE:
            self.missing_since, self._silences, self.fresh_reader = None, 0, False
            self._tell(Sight.UNREADABLE, now)
            if self._collisions >= MUDDLED_VISITS // 2:
                self._report.flag(Trouble(Fault.STACKED_CARDS, (self.pod,)))
        elif self.sight is not Sight.UNREADABLE:
            self.hurry_at = now + LOOK_AGAIN

    def _note_dropout(self, now: int) -> None:
        """No hand shows a card for just one visit, time after time."""
        self._dropouts.add(now)
        if self._dropouts.recurs(now):
            self._report.flag(Trouble(Fault.WEAK_ANTENNA, (self.pod,)))

    def _tell(self, sight: Sight, now: int) -> None:
        if sight is not self.sight:
            self.sight = sight
            self._report.flag(Trouble(Fault.STACKED_CARDS, (self.pod,)), stands=False)
            self._report.sensed.append(Reading(self.pod, sight, now))
