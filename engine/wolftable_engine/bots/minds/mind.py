"""What the bots of both games have in common: a seat's memory, and its turn to speak."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import TELLING
from wolftable_engine.bots.testimony import Naming, after, silence, with_firsts
from wolftable_engine.choice import Picks
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Move, Role, Seat, Secret, Verb


class Mind(ABC):
    """One seat's player. It knows what it is made from and what it is told, and nothing else."""

    def __init__(self, seat: Seat, card: Role, public: PublicFacts, rng: Random) -> None:
        self.seat = seat
        self.card = card
        self.public = public
        self.rng = rng
        self._others = [other for other in public.seats if other != seat]
        """The other living seats."""
        self._secrets: list[Secret] = []
        self._testimonies = {each: silence(each) for each in public.seats}
        self._stories = {each: silence(each).story for each in public.seats}
        """The plainest reading of each testimony."""
        self._named: set[Naming] = set()
        self._accusing: dict[Seat, Seat | None] = {}
        """Whom each seat last said should die. None is nobody."""
        self._vouching: dict[Seat, Seat] = {}
        self._questioned: set[Seat] = set()
        self._owes_answer = False
        self._to_say: list[Remark] = []

    def see(self, secret: Secret) -> None:
        """Takes in what this seat is shown at night."""
        if secret.seat != self.seat:
            raise ValueError(f"Seat {self.seat} was shown a secret of seat {secret.seat}.")
        self._secrets.append(secret)

    @abstractmethod
    def witness(self, move: Move) -> None:
        """Takes in a move that was made: its own or its group's by night, anybody's by day."""

    def hear(self, remark: Remark) -> None:
        """Takes in a remark. It has heard its own already."""
        if remark.by != self.seat:
            self._note(remark)

    def excuse(self, seat: Seat) -> None:
        """This seat talks where the bot cannot hear, so its silence is not held against it."""
        if self._testimonies[seat] is silence(seat):
            self._testimonies[seat] = silence(seat, is_excused=True)
            self._reconsider()

    def choose(self, verb: Verb, legal: Sequence[Picks]) -> Picks:
        """The targets of one of the legal moves, or none to pass. With no plan, it draws lots."""
        plan = self._plan(verb)
        return plan if plan is not None and plan in ((), *legal) else self.rng.choice(legal)

    def speak(self) -> Remark | None:
        """What it says at its turn, if anything."""
        if not self._to_say:
            self._to_say = self._think_of_remarks()
        self._owes_answer = False
        return self._say(self._to_say.pop(0)) if self._to_say else None

    @abstractmethod
    def vote(self) -> Seat:
        """The seat that it points at."""

    @abstractmethod
    def _plan(self, verb: Verb) -> Picks | None:
        """None if any legal move is as good as another."""

    @abstractmethod
    def _think_of_remarks(self) -> list[Remark]: ...

    @abstractmethod
    def _reconsider(self) -> None:
        """Somebody's story has changed, so what followed from the old one is stale."""

    def _is_unheard(self, seat: Seat) -> bool:
        return self._testimonies[seat].is_excused and self._stories[seat].role is None

    def _say(self, remark: Remark) -> Remark:
        self._note(remark)
        return remark

    def _note(self, remark: Remark) -> None:
        by, kind = remark.by, remark.kind
        if kind in TELLING:
            testimony = after(self.public, self._testimonies[by], remark)
            if testimony is not self._testimonies[by]:
                testimony = with_firsts(testimony, self._named)
                self._named |= testimony.namings
                self._testimonies[by], self._stories[by] = testimony, testimony.story
                self._reconsider()
        elif kind is RemarkKind.ACCUSE:
            self._accusing[by] = remark.seat
            if self._vouching.get(by) == remark.seat:
                del self._vouching[by]
        elif kind is RemarkKind.QUESTION:
            self._questioned.add(remark.seat)
            self._owes_answer |= remark.seat == self.seat
        elif kind is RemarkKind.TRUCE:
            self._accusing[by] = None
        elif kind is RemarkKind.VOUCH:
            self._vouching[by] = remark.seat
            if self._accusing.get(by) == remark.seat:
                del self._accusing[by]

    def _claim(self, role: Role) -> Remark:
        """A claim, or a change of heart if it has claimed something else before."""
        fresh = self._stories[self.seat].role in (None, role)
        return Remark(self.seat, RemarkKind.CLAIM if fresh else RemarkKind.RECANT, (), role)

    def _about(self, kind: RemarkKind, seat: Seat) -> Remark:
        return Remark(self.seat, kind, (seat,))
