"""A seat's story: a card that it was dealt, and its nights in that role's own sentences."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.values import Answer, Center, Look, Meeting, Move, Role, Seat, Secret, Verb

_WITH_NEWS = {
    *(Role.DOPPELGANGER, Role.WEREWOLF, Role.MINION, Role.MASON, Role.SEER),
    *(Role.ROBBER, Role.TROUBLEMAKER, Role.DRUNK, Role.INSOMNIAC),
}
TELLING = frozenset(
    {
        *(RemarkKind.CLAIM, RemarkKind.RECANT, RemarkKind.COPY, RemarkKind.LOOK),
        *(RemarkKind.MEETING, RemarkKind.ANSWER, RemarkKind.GLIMPSE),
        *(RemarkKind.ROBBERY, RemarkKind.SWAP, RemarkKind.TAKE),
    }
)
"""The kinds of remark that a story is made of."""


@dataclass(frozen=True, eq=False)
class Story:
    """One seat's card and nights, as they were or as it would have them seem.

    Stories that were told alike are one object, so what follows from one is worked out once.
    """

    seat: Seat
    role: Role | None = None
    reports: tuple[Remark, ...] = ()

    @cached_property
    def acting(self) -> Role | None:
        """The role whose night it tells of: for the doppelganger, the one she copied."""
        return next((told.role for told in self.reports if told.kind is RemarkKind.COPY), self.role)

    @cached_property
    def last_held(self) -> Role | None:
        """The role that the seat last knew itself to have."""
        for told in self.reports:
            if told.kind is RemarkKind.ROBBERY or (
                told.kind is RemarkKind.LOOK and self.seat in told.places
            ):
                return self.acting if told.role is self.role else told.role
        return self.acting

    @cached_property
    def complete(self) -> bool:
        """Whether a story of One Night has told all that its role has to tell."""
        news = [told for told in self.reports if told.kind is not RemarkKind.COPY]
        if self.acting is Role.SEER and len(news) == 1:
            return not isinstance(news[0].places[0], Center)
        return bool(news) if self.acting in _WITH_NEWS else self.role is not None


def told(seat: Seat, role: Role, reports: Iterable[Remark]) -> Story:
    """The story that a card and its reports make."""
    return _story(seat, role, tuple(dict.fromkeys(reports)))


_story = lru_cache(maxsize=16384)(Story)


def true_story(
    seat: Seat,
    card: Role,
    secrets: Sequence[Secret],
    moves: Sequence[Move],
    glimpses: Collection[Seat] = (),
) -> Story:
    """A seat's story as it was. Only the little girl's glimpses are of wolves."""
    wolves = glimpses if card is Role.LITTLE_GIRL else ()
    peeks = (Remark(seat, RemarkKind.GLIMPSE, (wolf,)) for wolf in wolves)
    return told(seat, card, [*true_reports(seat, secrets, moves), *peeks])


def true_reports(seat: Seat, secrets: Sequence[Secret], moves: Sequence[Move]) -> Iterator[Remark]:
    """All that a seat could truthfully report, given its own secrets and night moves."""
    unused = list(secrets)
    for move in moves:
        if move.verb in (Verb.COPIES, Verb.ROBS):  # The next card seen is the one that it showed.
            if seen := next((each for each in unused if isinstance(each, Look)), None):
                unused.remove(seen)
                kind = RemarkKind.COPY if move.verb is Verb.COPIES else RemarkKind.ROBBERY
                yield Remark(seat, kind, move.targets, seen.card)
        elif move.verb is Verb.SWAPS:
            yield Remark(seat, RemarkKind.SWAP, tuple(sorted(move.targets)))
        elif move.verb is Verb.TAKES:
            yield Remark(seat, RemarkKind.TAKE, move.targets)
    for secret in unused:
        match secret:
            case Look():
                yield Remark(seat, RemarkKind.LOOK, (secret.place,), secret.card)
            case Meeting():
                yield Remark(seat, RemarkKind.MEETING, tuple(sorted(secret.seats)), secret.role)
            case Answer():
                yield Remark(seat, RemarkKind.ANSWER, (secret.asked,), secret.role, secret.answer)
