"""The night told again, with every secret move in order and every slip owned up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wolftable.journal import Match
from wolftable.scenes import naming, pacing
from wolftable.show.frames import Frame, Icon, Notice, Roster, Spread
from wolftable.show.lines import Line, has_line, line
from wolftable.show.patterns import Pattern
from wolftable.show.roles import plural_title, role_title
from wolftable.table import Table
from wolftable_engine.cards import Place, Role, Seat
from wolftable_engine.deal import Rules
from wolftable_engine.game import Deed, Game
from wolftable_engine.moves import Move, Slip, Verb
from wolftable_engine.secrets import Answer, Look, Meeting

_TITLES = {
    Verb.KILL: "Attacked",
    Verb.CATCH: "Caught?",
    Verb.HEAL: "Protected",
    Verb.BINDS: "Lovers",
}


@dataclass(frozen=True)
class _Beat:
    words: Line
    frame: Frame
    actors: Sequence[Seat] = ()
    targets: Sequence[Place] = ()


async def retell(table: Table, match: Match) -> None:
    for beat in _Teller(table, match).beats():
        await table.wait_until(table.quiet_from)
        table.draw(beat.frame)
        table.light(
            dict.fromkeys(match.pods_of(beat.targets), Pattern.POINTER)
            | dict.fromkeys(match.pods_of(beat.actors), Pattern.AWAKE)
        )
        await table.say(beat.words)
        await table.wait(pacing.BETWEEN_CALLS)


def _heading(id: str, title: str) -> _Beat:
    return _Beat(line(id), Notice(id=id, title=title, text="Hold to skip", picture=Icon.MOON))


class _Teller:
    def __init__(self, table: Table, match: Match) -> None:
        self._table = table
        self._match = match
        self._cards = dict(Game(match.setup.deal).verdict().cards)
        """As they lay at this point of the night."""

    def beats(self) -> Iterator[_Beat]:
        deeds = self._match.game.deeds
        yield _heading("retell.begin" if deeds else "retell.quiet", "The night")
        night = 0
        for deed in deeds:
            while self._match.rules is Rules.CLASSIC and night < deed.round:
                night += 1
                id = "retell.first-night" if night == 1 else "retell.next-night"
                yield _heading(id, f"Night {night}")
            yield from self._tell(deed)

    def _tell(self, deed: Deed) -> Iterator[_Beat]:
        match deed.move:
            case Slip(one, other):
                words = line(
                    "retell.slip", place=self._called(one), other_place=self._called(other)
                )
                yield _Beat(words, self._exchange("A slip", one, other), targets=(one, other))
            case Move() as move:
                yield from self._move(deed, move)
            case None:
                yield self._waking(deed)

    def _waking(self, deed: Deed) -> _Beat:
        assert deed.role is not None
        secret, seat, id = deed.learned[0], deed.seats[0], f"retell.{deed.role}"
        actor = {"role": deed.role, "seat": self._called(seat)}
        if isinstance(secret, Look):
            words = line("retell.checked", card=secret.card, **actor)
            return _Beat(words, self._spread(deed.role, secret.place), [seat])
        together = len(deed.seats) > 1 and has_line(id)
        pods = self._match.pods_of(deed.seats)
        words = line(id, seats=pods) if together else line("retell.woke", **actor)
        title = (plural_title if together else role_title)(deed.role)
        seen = secret.seats if isinstance(secret, Meeting) else ()
        return _Beat(words, self._roster("woke", title, deed.role, deed.seats), deed.seats, seen)

    def _move(self, deed: Deed, move: Move) -> Iterator[_Beat]:
        assert deed.role is not None
        role, seat, first, last = deed.role, deed.seats[0], move.targets[0], move.targets[-1]
        title = _TITLES.get(move.verb, role_title(role))
        if not isinstance(move.by, int):
            words = line(f"retell.{move.verb}", seat=self._called(first))
            yield _Beat(words, self._roster(move.verb, title, role, [first]), deed.seats, [first])
            return
        args = {"role": role, "seat": self._called(seat), "one": self._called(first)}
        args |= {"place": self._called(first), "other": self._called(last)}
        id, frame, targets = f"retell.{move.verb}", self._spread(role, first), move.targets
        if places := move.exchanged:
            frame = self._exchange(title, *places)
            args["card"] = self._cards[seat]
        elif deed.learned and isinstance(answer := deed.learned[0], Answer):
            id = f"retell.asks-{'yes' if answer.answer else 'no'}"
            title = f"{role_title(answer.role)}? {'Yes' if answer.answer else 'No'}"
            frame = self._roster("asks", title, role, move.targets)
        elif deed.learned:
            args["card"], targets = self._cards[first], (first,)
        else:
            frame = self._roster(move.verb, title, role, move.targets)
        yield _Beat(line(id, **args), frame, [seat], targets)
        if move.verb is Verb.VIEWS and last != first:
            more = line("retell.views-more", place=self._called(last), card=self._cards[last])
            yield _Beat(more, self._spread(role, first, last), [seat], [last])

    def _called(self, place: Place) -> Place:
        return naming.called(self._match, place)

    def _spread(self, role: Role, *places: Place) -> Frame:
        cards = (naming.shown(self._table, self._match, at, self._cards[at]) for at in places)
        return Spread(id="retell.look", title=f"{role_title(role)} saw", cards=tuple(cards))

    def _exchange(self, title: str, one: Place, other: Place) -> Frame:
        """Shows the two cards as they lay before."""
        cards = self._cards
        shown = tuple(naming.shown(self._table, self._match, at, cards[at]) for at in (one, other))
        cards[one], cards[other] = cards[other], cards[one]
        return Spread(id="retell.exchange", title=title, cards=shown, exchanged=True)

    def _roster(self, doing: str, title: str, role: Role, places: Sequence[Place]) -> Frame:
        names = naming.labels(self._table, self._match, places)
        return Roster(id=f"retell.{doing}", title=title, picture=role, names=names)
