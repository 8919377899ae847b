"""Turns what visits to one reader find into steady readings. It touches no hardware."""

from enum import Enum, auto

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.hardware.drivers.event_queue import EventQueue, RecentCount
from wolftable.hardware.drivers.readers.iso14443 import Found
from wolftable.hardware.drivers.readers.rc522 import Miss
from wolftable.hardware.events import Fault, ReaderState, Reading, Trouble

JOG = 160 * MILLISECOND
"""The shortest absence that counts. A card that is back sooner was only knocked."""
USUAL_GAP = 230 * MILLISECOND
"""The most time between two visits, but on a slow Pi. A lift is dated no later than this."""
UNREADABLE_AFTER, UNREADABLE_VISITS = 500 * MILLISECOND, 6
"""How long, and for how many visits in a row, something must be unreadable to be called so."""
LOOK_AGAIN = 80 * MILLISECOND
SILENCES_ON_BAD_WIRING, SILENCES_ON_WEAK_ANTENNA = 6, 80
"""How many silent visits make a lift, on a reader that is known to miss things."""
SILENCES_BEFORE_GONE = 40
"""How many silent visits make a foul. A weak antenna nearly always reads the card sooner."""
SILENCES_AFTER_A_GLIMPSE = 3
"""How many silent visits show that a read was no card coming back."""
STEADY_VISITS = 20
"""How many reads in a row clear an antenna of being weak."""
READS_OF_A_NEW_CARD, READS_OF_A_RETURN, READS_AFTER_A_LONE_READ = 2, 3, 5
"""How many in a row are believed. A return makes a look, which a weak antenna must not fake."""
OUTAGE = SECOND
"""How long a reader must fail to be called dead. A tug at its cable is over sooner."""

SECOND_LOCKUP = 4 * SECOND
"""How much longer a reader waits for its reset, once a reset seems to have cured it."""

NO_CARD = (ReaderState.EMPTY, ReaderState.GONE)


class Reset(Enum):
    """The strongest reset that a reader has had since its card went missing."""

    NONE = auto()
    SOFT = auto()
    HARD = auto()


class CardTracker:
    """Decides what lies on one reader, from visits that may be noisy, missed or wrong."""

    def __init__(self, pod: int, events: EventQueue) -> None:
        self.pod, self._events = pod, events
        self.last_uid: bytes | None = None
        self.seen_at = 0
        """When `last_uid` was read."""
        self.last_reset = Reset.NONE
        self.bad_wiring = False
        self._card: bytes | None = None
        """The card last reported, kept while it is away."""
        self._weak = False
        self._was_revived = False
        """Whether the card's last absence ended with a reset."""
        self._first_match_at = 0
        self._lone_reads = RecentCount(times=3, within_seconds=20)
        self.begin()

    def begin(self) -> None:
        """Starts over, so that a first reading will be sent."""
        self.state: ReaderState | None = None
        self.visit_uid: bytes | None = None
        """The UID that the latest visit read."""
        self.hurry_at = NEVER
        """When a visit out of turn would settle something."""
        self._missing_since: int | None = None
        self._failing_since: int | None = None
        self._fresh_reader = False
        """Whether the reader was just reset or has recovered, and has not been visited since."""
        self._matches = self._silences = self._bad_reads = self._collisions = self._bad_since = 0
        self._note_stranger(reads=0)

    @property
    def is_at_rest(self) -> bool:
        return self.state is ReaderState.CARD and self.visit_uid == self._card

    @property
    def has_just_read_its_card(self) -> bool:
        return self._card is not None and self.visit_uid == self._card

    @property
    def may_be_lifted(self) -> bool:
        """Whether its card has missed a visit, so that the next one decides."""
        trusted = not (self._weak or self.bad_wiring)
        return self.state is ReaderState.CARD and self._missing_since is not None and trusted

    @property
    def may_be_locked_up(self) -> bool:
        """Whether it hears no card, and no reset has yet shown that there is none."""
        return self._missing_since is not None and self.state is not ReaderState.GONE

    def may_be_a_look(self, now: int) -> bool:
        """Whether its card has only just gone, so that a weak antenna must be ruled out fast."""
        since, is_empty = self._missing_since, self.state is ReaderState.EMPTY
        return is_empty and self._card is not None and since is not None and now - since < SECOND

    def is_overdue(self, patience: int, now: int) -> bool:
        """Whether a card that was here has been missing for so long that the reader is suspect."""
        if self.state is not ReaderState.EMPTY or not self._card or self._missing_since is None:
            return False
        is_due = now - self._missing_since >= patience + self._was_revived * SECOND_LOCKUP
        return is_due and not (self._fresh_reader or self._bad_reads)

    def calls(self, now: int) -> int:
        """How often to call before taking silence for an answer. A lost reply wastes two calls."""
        if self._fresh_reader and self._card:
            return 8
        if self.state in NO_CARD:
            return 4 if self.visit_uid else 1
        decisive = self._missing_since is not None and now - self._missing_since >= JOG
        return 8 if decisive and not self._weak else 4

    def is_news(self, found: Found) -> bool:
        if self.state is ReaderState.CARD:
            return found != self._card
        return found is not Miss.SILENCE or self.state not in NO_CARD

    def see(self, found: Found, began: int, now: int, *, disputed: bool = False) -> None:
        """Takes the outcome of a visit. A disputed UID is one that another reader sees too."""
        self.hurry_at, self._failing_since = NEVER, None
        is_repeat = found == self.last_uid
        self._count_matches(found, now, disputed=disputed)
        if found is not Miss.NOISE and (self._stranger_reads or found is Miss.STRANGER):
            self._note_stranger(self._stranger_reads + 1 if found is Miss.STRANGER else 0)
        if found is Miss.SILENCE or disputed:
            self._see_nothing(began, now)
        elif isinstance(found, Miss):
            self._see_bad_read(found, now)
        elif self._matches >= self._reads_needed(found, now) or (is_repeat and self._weak):
            self._see_card(found, now)
        else:
            self._see_bad_read(Miss.NOISE, now)  # UIDs that never repeat are no card either.
            self.hurry_at = now if self._bad_reads < UNREADABLE_VISITS else NEVER

    def fail(self, now: int, *, for_certain: bool) -> None:
        """Takes a visit that found the reader out of order."""
        self.interrupt()
        self.visit_uid, self._fresh_reader, self.hurry_at = None, True, now
        if self._failing_since is None:
            self._failing_since = now
        if for_certain or now - self._failing_since >= OUTAGE:
            self._missing_since = None
            self._tell(ReaderState.DEAD, now)

    def interrupt(self) -> None:
        """Drops half-made conclusions, which a gap in the watch would spoil."""
        self._matches = self._bad_reads = self._silences = 0
        if self.state not in NO_CARD:
            self._missing_since = None

    def note_reset(self, last_reset: Reset, now: int) -> None:
        self.last_reset, self._fresh_reader, self.hurry_at = last_reset, True, now

    def give_up(self, now: int) -> None:
        if self._silences >= SILENCES_BEFORE_GONE:
            self._tell(ReaderState.GONE, now)
        else:
            self.hurry_at = now

    def _reads_needed(self, uid: bytes, now: int) -> int:
        if uid == self._card and self.state is ReaderState.CARD:
            return 1
        if uid != self._card or self.state not in NO_CARD:
            return READS_OF_A_NEW_CARD
        return READS_AFTER_A_LONE_READ if self._lone_reads.lately(now) else READS_OF_A_RETURN

    def _count_matches(self, found: Found, now: int, *, disputed: bool) -> None:
        """Counts equal reads in a row. Single reads that keep recurring mean a weak antenna."""
        if isinstance(found, Miss):
            if found is Miss.SILENCE and self._matches == 1:
                self._lone_reads.add(now)
                self._judge_antenna(weak=self._weak or self._lone_reads.recurs(now))
            self.visit_uid, self._matches = None, 0
            return
        if found != self.last_uid:
            self._lone_reads.clear()
            self._matches = 0
        if not self._matches:
            self._first_match_at = now
        self._matches = 0 if disputed else self._matches + 1
        self.visit_uid = self.last_uid = found
        self.seen_at = now
        if not disputed and self.state in NO_CARD:
            self._silences = 0
        if self._matches == STEADY_VISITS:
            self._lone_reads.clear()
            self._judge_antenna(weak=False)

    def _note_stranger(self, reads: int) -> None:
        """A phone is told of as soon as a card would be read, since it may only be tapped."""
        self._stranger_reads = reads
        self._events.flag(Trouble(Fault.NOT_A_CARD, (self.pod,)), reads >= READS_OF_A_NEW_CARD)

    def _judge_antenna(self, *, weak: bool) -> None:
        self._weak = weak
        self._events.flag(Trouble(Fault.WEAK_ANTENNA, (self.pod,)), weak)

    def _see_card(self, uid: bytes, now: int) -> None:
        if self.state is not ReaderState.CARD or uid != self._card:
            revived = self._fresh_reader and uid == self._card
            if self._fresh_reader and self.last_reset is Reset.HARD and self.state in NO_CARD:
                # Too little to blame it for aloud, but a thorough self-test lists it.
                self._events.transient.add(Trouble(Fault.READER_LOCKUP, (self.pod,)))
            self._judge_lockup(revived and self.last_reset is not Reset.NONE, now)
            late_by = now - self._first_match_at
            self._send(
                Reading(self.pod, ReaderState.CARD, now, uid.hex(), revived, late_by=late_by)
            )
            self._card = uid
        self._missing_since, self._fresh_reader, self.last_reset = None, False, Reset.NONE
        self._silences = self._bad_reads = 0

    def _judge_lockup(self, is_cured: bool, now: int) -> None:
        """A hand may lay a card down during a reset, but not twice running at different delays."""
        absence = now - (self._missing_since or now)
        if is_cured and self._was_revived and SECOND_LOCKUP <= absence < 1.5 * SECOND_LOCKUP:
            self._events.flag_transient(Trouble(Fault.READER_LOCKUP, (self.pod,)))
        self._was_revived = is_cured

    def _see_nothing(self, began: int, now: int) -> None:
        self._bad_reads, self._fresh_reader = 0, False
        self._silences += 1
        if self._missing_since is None:
            self._missing_since = now
        if self.state in NO_CARD:
            was_glimpsed = self.last_uid == self._card and self.seen_at > self._missing_since
            if (
                was_glimpsed
                and self._silences == SILENCES_AFTER_A_GLIMPSE
                and self.may_be_a_look(now)
            ):
                self._send(Reading(self.pod, ReaderState.EMPTY, now, faint=True))
            return
        if self._silences < self._silences_needed():
            self.hurry_at = now
        elif began - self._missing_since < JOG:
            self.hurry_at = self._missing_since + JOG
        else:
            self._tell(ReaderState.EMPTY, now)

    def _silences_needed(self) -> int:
        if self._weak and self.state is ReaderState.CARD:
            return SILENCES_ON_WEAK_ANTENNA
        return SILENCES_ON_BAD_WIRING if self.bad_wiring else 1

    def _see_bad_read(self, miss: Miss, now: int) -> None:
        if not self._bad_reads:
            self._bad_since, self._collisions = now, 0
        self._bad_reads += 1
        self._collisions += miss is Miss.COLLISION
        if self._bad_reads >= UNREADABLE_VISITS and now - self._bad_since >= UNREADABLE_AFTER:
            self._missing_since, self._silences, self._fresh_reader = None, 0, False
            self._tell(ReaderState.UNREADABLE, now)
            if self._collisions >= UNREADABLE_VISITS // 2:
                self._events.flag(Trouble(Fault.STACKED_CARDS, (self.pod,)))
        elif self.state is not ReaderState.UNREADABLE:
            self.hurry_at = now + LOOK_AGAIN

    def _tell(self, state: ReaderState, now: int) -> None:
        if state is not self.state:
            self._send(Reading(self.pod, state, now, late_by=now - self._left_at(now)))

    def _left_at(self, now: int) -> int:
        """When the card was first missed, or a little sooner if visits were far apart."""
        missed = self._missing_since or now
        return min(missed, max(self.seen_at + USUAL_GAP, missed - USUAL_GAP))

    def _send(self, reading: Reading) -> None:
        self.state = reading.state
        self._events.flag(Trouble(Fault.STACKED_CARDS, (self.pod,)), present=False)
        self._events.sensed.append(reading)
