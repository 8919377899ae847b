"""The night told again, with every secret move in order and every slip owned up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Frame, Icon, Notice, Roster, Spread
from wolftable.output.titles import plural_title, role_title
from wolftable.output.voice.lines import Line, has_line, line
from wolftable.scenes import naming, pacing
from wolftable.storage.journal import Match
from wolftable.table import Table
from wolftable_engine.deal import Variant
from wolftable_engine.game import Deed, Game
from wolftable_engine.moves import Move, Slip, Verb
from wolftable_engine.places import Place, Seat
from wolftable_engine.roles import Role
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
            while self._match.rules is Variant.CLASSIC and night < deed.round:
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
            case Move(by=int()) as move:
                yield self._seats_move(deed, move)
                if move.verb is Verb.VIEWS and move.targets[-1] != move.targets[0]:
                    yield self._second_look(deed, move)
            case Move() as move:
                yield self._groups_move(deed, move)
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

    def _groups_move(self, deed: Deed, move: Move) -> _Beat:
        assert deed.role is not None
        target, title = move.targets[0], _TITLES.get(move.verb, role_title(deed.role))
        words = line(f"retell.{move.verb}", seat=self._called(target))
        frame = self._roster(move.verb, title, deed.role, [target])
        return _Beat(words, frame, deed.seats, [target])

    def _seats_move(self, deed: Deed, move: Move) -> _Beat:
        assert deed.role is not None
        role, seat, first, last = deed.role, deed.seats[0], move.targets[0], move.targets[-1]
        id, title, lit = (
            f"retell.{move.verb}",
            _TITLES.get(move.verb, role_title(role)),
            move.targets,
        )
        # Each verb's line takes what it needs of these.
        args = {"role": role, "seat": self._called(seat), "one": self._called(first)}
        args |= {"place": self._called(first), "other": self._called(last)}
        if places := move.exchanged:
            frame = self._exchange(title, *places)
            args["card"] = self._cards[seat]
        elif not deed.learned:
            frame = self._roster(move.verb, title, role, move.targets)
        elif isinstance(answer := deed.learned[0], Answer):
            reply = "Yes" if answer.answer else "No"
            id = f"retell.asks-{reply.lower()}"
            frame = self._roster("asks", f"{role_title(answer.role)}? {reply}", role, move.targets)
        else:
            frame = self._spread(role, first)
            args["card"], lit = self._cards[first], (first,)
        return _Beat(line(id, **args), frame, [seat], lit)

    def _second_look(self, deed: Deed, move: Move) -> _Beat:
        assert deed.role is not None
        first, last = move.targets[0], move.targets[-1]
        words = line("retell.views-more", place=self._called(last), card=self._cards[last])
        return _Beat(words, self._spread(deed.role, first, last), deed.seats[:1], [last])

    def _called(self, place: Place) -> Place:
        return naming.called(self._match, place)

    def _spread(self, role: Role, *places: Place) -> Frame:
        cards = (naming.shown(self._table, self._match, at, self._cards[at]) for at in places)
        return Spread(id="retell.look", title=f"{role_title(role)} saw", cards=tuple(cards))

    def _exchange(self, title: str, one: Place, other: Place) -> Frame:
        """Exchanges two cards, and shows them as they lay before."""
        cards = self._cards
        shown = tuple(naming.shown(self._table, self._match, at, cards[at]) for at in (one, other))
        cards[one], cards[other] = cards[other], cards[one]
        return Spread(id="retell.exchange", title=title, cards=shown, exchanged=True)

    def _roster(self, doing: str, title: str, role: Role, places: Sequence[Place]) -> Frame:
        names = naming.labels(self._table, self._match, places)
        return Roster(id=f"retell.{doing}", title=title, picture=role, names=names)
