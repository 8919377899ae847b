"""A seat's story: the card it says it was dealt, and what it says of its nights."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from wolftable_engine.bots.remarks import FAMILIAR, Remark, RemarkKind
from wolftable_engine.values import Answer, Center, Look, Meeting, Move, Role, Seat, Secret, Verb

_DOERS = {
    RemarkKind.COPY: Role.DOPPELGANGER,
    RemarkKind.ROBBERY: Role.ROBBER,
    RemarkKind.SWAP: Role.TROUBLEMAKER,
    RemarkKind.TAKE: Role.DRUNK,
    RemarkKind.GLIMPSE: Role.LITTLE_GIRL,
}
_WITH_NEWS = {
    *_DOERS.values(),
    *(Role.SEER, Role.INSOMNIAC, Role.MASON, Role.WEREWOLF, Role.MINION),
}
_SIGHTINGS = (RemarkKind.LOOK, RemarkKind.MEETING, RemarkKind.ANSWER)
TELLING = frozenset({RemarkKind.CLAIM, RemarkKind.RECANT, *_SIGHTINGS, *_DOERS})
"""The kinds of remark that a story is made of."""


@dataclass(frozen=True, eq=False)
class Story:
    """What one seat has said of its card and its nights.

    Stories that were told alike are one object, so what follows from one is worked out once.
    """

    seat: Seat
    role: Role | None = None
    reports: tuple[Remark, ...] = ()
    changed: bool = False
    """The seat said something else before."""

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


@cache
def untold(seat: Seat) -> Story:
    return Story(seat)


@lru_cache(maxsize=16384)
def after(story: Story, remark: Remark) -> Story:
    """The story once its seat has said one more thing. What no longer fits is dropped."""
    told_before = story.role is not None
    if remark.kind in (RemarkKind.CLAIM, RemarkKind.RECANT):
        if remark.kind is RemarkKind.CLAIM and remark.role is story.role:
            return story
        return Story(story.seat, remark.role, (), told_before)
    if remark in story.reports:
        return story
    if story.acting and story.acting not in FAMILIAR and remark.kind in _SIGHTINGS:
        return Story(story.seat, story.role, (*story.reports, remark), story.changed)
    doers = _doers(remark)
    if story.role not in doers and story.acting not in (*doers, Role.DOPPELGANGER):
        return Story(story.seat, doers[0], (remark,), told_before)
    kept = _compatible(story.reports, remark)
    return Story(story.seat, story.role, (*kept, remark), story.changed or kept != story.reports)


def told(seat: Seat, role: Role, reports: Iterable[Remark]) -> Story:
    """The story that a claim and its reports make."""
    story = after(untold(seat), Remark(seat, RemarkKind.CLAIM, (), role))
    for report in reports:
        story = after(story, report)
    return story


def _doers(report: Remark) -> tuple[Role, ...]:
    """The roles that could make a report, the likeliest first."""
    match report.kind:
        case RemarkKind.LOOK if report.by in report.places:
            return (Role.INSOMNIAC,)
        case RemarkKind.LOOK if isinstance(report.places[0], Center):
            return Role.SEER, Role.WEREWOLF
        case RemarkKind.LOOK:
            return (Role.SEER,)
        case RemarkKind.MEETING:
            return (report.card, Role.MINION) if report.role is Role.WEREWOLF else (report.card,)
        case RemarkKind.ANSWER:
            return (Role.SEER if report.role is Role.WEREWOLF else Role.MAGICIAN,)
    return (_DOERS[report.kind],)


def _compatible(reports: tuple[Remark, ...], new: Remark) -> tuple[Remark, ...]:
    """The earlier reports that one seat could make together with a new one."""
    if new.kind is RemarkKind.COPY:
        return tuple(old for old in reports if old.kind is not new.kind and new.role in _doers(old))
    rivals = [old for old in reports if old.kind is new.kind and old.places != new.places]
    if new.kind is RemarkKind.LOOK and isinstance(new.places[0], Center):
        rivals = [old for old in rivals if isinstance(old.places[0], Center)][-1:]
    elif new.kind not in (RemarkKind.ANSWER, RemarkKind.GLIMPSE):
        rivals = []
    return tuple(old for old in reports if old.kind is not new.kind or old in rivals)


def true_reports(seat: Seat, secrets: Sequence[Secret], moves: Sequence[Move]) -> Iterator[Remark]:
    """All that a seat could truthfully report, given its own secrets and night moves."""
    unused = list(secrets)
    for move in moves:
        if move.verb in (Verb.COPIES, Verb.ROBS):  # The next card seen is the one that it showed.
            seen = next(each for each in unused if isinstance(each, Look))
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
