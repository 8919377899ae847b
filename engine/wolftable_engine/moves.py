"""What players do, and how a record writes it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from wolftable_engine.errors import RuleError
from wolftable_engine.places import Center, Place, Seat
from wolftable_engine.roles import Role
from wolftable_engine.text import quoted, suggestion, words


class Verb(StrEnum):
    COPIES = "copies"
    VIEWS = "views"
    ROBS = "robs"
    SWAPS = "swaps"
    TAKES = "takes"
    BINDS = "binds"
    KILL = "kill"
    CATCH = "catch"
    HEAL = "heal"
    VOTES = "votes"
    ACCUSES = "accuses"
    SECONDS = "seconds"
    HANDS = "hands"
    LEAVES = "leaves"
    PASSES = "passes"


class Group(StrEnum):
    WOLVES = "wolves"
    HEALERS = "healers"


_GROUP_VERBS = {
    Group.WOLVES: {"kill": Verb.KILL, "catch": Verb.CATCH, "pass": Verb.PASSES},
    Group.HEALERS: {"heal": Verb.HEAL, "pass": Verb.PASSES},
}
_DONE_TOGETHER = {Verb.KILL: Group.WOLVES, Verb.CATCH: Group.WOLVES, Verb.HEAL: Group.HEALERS}
_SEAT_VERBS = {verb.value: verb for verb in Verb if verb not in (*_DONE_TOGETHER, Verb.HANDS)}
_NUMBER = re.compile("[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Move:
    """What a seat or a group does, as a record writes it: `2 robs 1`."""

    by: Seat | Group | None
    """None for a show of hands, which is everybody's move."""
    verb: Verb
    targets: tuple[Place, ...] = ()

    def __str__(self) -> str:
        verb = "pass" if isinstance(self.by, Group) and self.verb is Verb.PASSES else self.verb
        return " ".join(str(word) for word in (self.by, verb, *self.targets) if word is not None)

    @property
    def seat(self) -> Seat:
        """The mover, for a move that one seat makes."""
        assert isinstance(self.by, int)
        return self.by

    @property
    def target(self) -> Seat:
        """The target, for a move that is aimed at one seat."""
        (target,) = self.targets
        assert isinstance(target, int)
        return target

    def names_one_of(self, seats: tuple[Seat, ...]) -> bool:
        return len(self.targets) == 1 and self.targets[0] in seats

    @staticmethod
    def parse(text: str) -> "Move":
        """Reads a move as a record writes it. Whether it is legal is for a game to say."""
        match words(text):
            case ["hands", *seats]:
                return Move(None, Verb.HANDS, tuple(map(parse_place, seats)))
            case [mover, word, *targets]:
                by = _parse_mover(mover)
                verb = _parse_verb(by, word)
                if targets and verb in (Verb.PASSES, Verb.SECONDS, Verb.LEAVES):
                    raise RuleError(f'Nothing follows "{word}". Write "{by} {word}".')
                return Move(by, verb, tuple(map(parse_place, targets)))
        raise RuleError('A move says who does what, as in "2 robs 1" or "wolves kill 3".')


@dataclass(frozen=True, slots=True)
class Slip:
    """Two cards changed over outside the rules, at the end of a role's call."""

    one: Place
    other: Place
    during: Role
    is_unseen: bool = False
    """The table was blind to those places, so this may as well have been a legal move."""

    def __str__(self) -> str:
        word = "unseen" if self.is_unseen else "slip"
        return f"{word} {self.one} {self.other} during {self.during}"


def parse_place(word: str) -> Place:
    if _NUMBER.fullmatch(word):
        return int(word)
    if word in tuple(Center):
        return Center(word)
    raise RuleError(f"{quoted(word)} is not a place. Write a seat's number, or c1, c2 or c3.")


def _parse_mover(word: str) -> Seat | Group:
    if _NUMBER.fullmatch(word):
        return int(word)
    if word in _GROUP_VERBS:
        return Group(word)
    raise RuleError(
        f'A move begins with a seat\'s number, "wolves", "healers" or "hands", not {quoted(word)}.'
    )


def _parse_verb(by: Seat | Group, word: str) -> Verb:
    verbs = _GROUP_VERBS[by] if isinstance(by, Group) else _SEAT_VERBS
    if word in verbs:
        return verbs[word]
    for verb, group in _DONE_TOGETHER.items():
        if word in (verb, f"{verb}s", f"{verb}es"):
            raise RuleError(f'The {group} make that move together. Write "{group} {verb} SEAT".')
    mover = f"the {by}" if isinstance(by, Group) else "a seat"
    raise RuleError(f"{quoted(word)} is an unknown move for {mover}. {suggestion(word, verbs)}")
