"""One Night's vote, as far as the journal's entries have taken it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from wolftable.storage.journal import entries as entry
from wolftable_engine.game import Game
from wolftable_engine.moves import Move, Verb
from wolftable_engine.places import Seat

MOST_MENDS = 3
"""For each voter, so that nobody can hold the verdict up for ever."""


def ballot(seat: Seat, target: Seat | None) -> Move:
    return Move(seat, Verb.VOTES, (target,)) if target else Move(seat, Verb.PASSES)


def voted(game: Game, votes: Mapping[Seat, Seat | None]) -> Game:
    """Plays these votes in a game that stands at its vote, to see what they would do."""
    for seat in game.living:
        game.play(ballot(seat, votes.get(seat)))
    return game


@dataclass
class Poll:
    """The votes that the table has taken down. The engine gets them only once they are final."""

    has_begun: bool = False
    chosen: dict[Seat, Seat] = field(default_factory=dict)
    """What each phone has picked in secret."""
    suspects: list[Seat] = field(default_factory=list)
    asked: entry.Asked | None = None
    asked_before: Seat | None = None
    visited: set[Seat] = field(default_factory=set)
    """The seats that this lap has reached."""
    votes: dict[Seat, Seat] = field(default_factory=dict)
    second_thoughts: dict[Seat, list[Seat]] = field(default_factory=dict)
    """The seats that a voter has tapped for without its counting."""
    hurried: dict[Seat, Seat | None] = field(default_factory=dict)
    """Those who voted during a question's words, each with the seat that was asked before it."""
    is_counted: bool = False
    disputes: list[Seat] = field(default_factory=list)
    """The voters who are waiting to mend their votes."""
    mends: Counter[Seat] = field(default_factory=Counter)
    is_sealed: bool = False

    @property
    def latecomers(self) -> dict[Seat, Seat | None]:
        """The voters whose taps may have been meant for the question before, with its seat."""
        late: dict[Seat, Seat | None] = {}
        # Where most hurry, they are going by the light.
        if 2 * len(self.hurried) <= len(self.votes):
            hurried = self.hurried.items()
            late = {seat: before for seat, before in hurried if before or seat not in self.suspects}
        # Somebody points at every suspect, so one with no votes has lost them to the next.
        for before, then in pairwise(self.suspects):
            if not self.against(before):
                late |= dict.fromkeys({*self.against(then)} - {before, *self.mends}, before)
        return late

    def may_mend(self, seat: Seat) -> bool:
        return not self.is_sealed and seat not in self.disputes and self.mends[seat] < MOST_MENDS

    def against(self, target: Seat) -> list[Seat]:
        return [seat for seat, its in self.votes.items() if its == target]

    def ballots(self, seats: Iterable[Seat]) -> list[Move]:
        return [ballot(seat, self.votes.get(seat)) for seat in seats]

    def apply(self, each: entry.Entry) -> None:
        match each:
            case entry.Begun():
                self.has_begun = True
            case entry.Chose(seat, target):
                self.chosen[seat] = target
            case entry.Suspected(seat) if seat not in self.suspects:
                self.suspects.append(seat)
            case entry.Asked():
                if self.asked and self.asked.lap != each.lap:
                    self.visited = set()
                self.asked_before = self.asked.seat if self.asked else None
                self.asked, self.has_begun = each, True
                self.visited.add(each.seat)
            case entry.Voted(seat, target):
                self._set(seat, target)
            case entry.Wavered(seat, target) if target not in self.second_thoughts.get(seat, ()):
                self.second_thoughts.setdefault(seat, []).append(target)
            case entry.Hurried(seat):
                self.hurried[seat] = self.asked_before
            case entry.Sealed():
                self.is_sealed = True
            case entry.Counted():
                self.is_counted = True
            case entry.Disputed(seat):
                self.disputes.append(seat)
            case entry.Mended(seat, target):
                self._set(seat, target)
                self.disputes = [other for other in self.disputes if other != seat]
                self.mends[seat] += 1
            case entry.Recalled():
                self.asked, self.visited, self.votes, self.is_counted = None, set(), {}, False
                self.has_begun = False

    def _set(self, seat: Seat, target: Seat | None) -> None:
        self.second_thoughts.pop(seat, None)
        self.hurried.pop(seat, None)
        if target:
            self.votes[seat] = target
        else:
            self.votes.pop(seat, None)
