"""The night told again, with every secret move in order and every slip owned up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import FaceUp, Frame, Icon, Notice, Roster, Spread
from wolftable.output.titles import plural_title, role_title
from wolftable.output.voice.lines import Line, has_line, line, written
from wolftable.scenes import naming, pacing
from wolftable.storage.journal import Match
from wolftable.table import Table
from wolftable_engine.beats import Beat
from wolftable_engine.deal import Variant
from wolftable_engine.effects import exchanges, touched
from wolftable_engine.moves import Move, Slip
from wolftable_engine.places import Place, Seat
from wolftable_engine.roles import Role


@dataclass(frozen=True)
class _Slide:
    """A line, with the frame and the lamps that go with it."""

    words: Line
    frame: Frame
    actors: Sequence[Seat] = ()
    targets: Sequence[Place] = ()


async def retell(table: Table, match: Match) -> None:
    for told, slide in _Teller(table, match).slides():
        await table.wait_until(table.quiet_from)
        table.status = replace(table.status, retold=told)
        table.draw(slide.frame)
        table.light(
            dict.fromkeys(match.pods_of(slide.targets), Pattern.POINTER)
            | dict.fromkeys(match.pods_of(slide.actors), Pattern.AWAKE)
        )
        await table.say(slide.words)
        await table.wait(pacing.BETWEEN_CALLS)


def _heading(id: str, title: str) -> _Slide:
    return _Slide(line(id), Notice(id=id, title=title, text="Hold to skip", picture=Icon.MOON))


@dataclass(frozen=True)
class _Teller:
    """Puts the story's beats into lines and frames. A beat's effects decide what is drawn."""

    table: Table
    match: Match

    def slides(self) -> Iterator[tuple[int, _Slide]]:
        """Each with the number of beats that have been told with it."""
        beats, night = self.match.game.beats, 0
        if beats or not self.match.doubt:
            yield 0, _heading("retell.begin" if beats else "retell.quiet", "The night")
        if self.match.doubt:  # A look at one of those cards has left no trace.
            yield 0, _heading("retell.gaps", "Not all seen")
        for told, beat in enumerate(beats):
            while self.match.variant is Variant.CLASSIC and night < beat.round:
                night += 1
                id = "retell.first-night" if night == 1 else "retell.next-night"
                yield told, _heading(id, f"Night {night}")
            yield from ((told + 1, slide) for slide in self._tell(beat))

    def _tell(self, beat: Beat) -> Iterator[_Slide]:
        match beat.move:
            case Slip(one, other, is_unseen=is_unseen):
                id, title = (
                    ("retell.unseen", "Not seen") if is_unseen else ("retell.slip", "A slip")
                )
                words = line(id, place=self._at(one), other_place=self._at(other))
                yield _Slide(words, self._exchange(title, beat), targets=beat.targets)
            case Move(by=int()) as move:
                yield self._seats_move(beat, move)
                for seen, look in enumerate(beat.looks[1:], start=2):
                    words = line("retell.views-more", place=self._at(look.place), card=look.card)
                    yield _Slide(words, self._spread(beat, seen), beat.seats, [look.place])
            case Move() as move:
                words = line(f"retell.{move.verb}", seat=self._at(move.target))
                yield _Slide(words, self._named(beat, move), beat.seats, beat.targets)
            case None:
                yield self._waking(beat)

    def _waking(self, beat: Beat) -> _Slide:
        actor, id = {"role": beat.role, "seat": self._at(beat.seats[0])}, f"retell.{beat.role}"
        if beat.looks:
            words = line("retell.checked", card=beat.looks[0].card, **actor)
            return _Slide(words, self._spread(beat), beat.seats)
        if beat.is_reunion and has_line(id):
            words, title = line(id, seats=self.match.pods_of(beat.seats)), plural_title(beat.role)
        else:
            words, title = line("retell.woke", **actor), role_title(beat.role)
        return _Slide(
            words, self._roster("woke", title, beat, beat.seats), beat.seats, beat.targets
        )

    def _seats_move(self, beat: Beat, move: Move) -> _Slide:
        first, last = self._at(move.targets[0]), self._at(move.targets[-1])
        id, lit = f"retell.{move.verb}", move.targets
        # Each verb's line takes what it needs of these.
        args = {"role": beat.role, "seat": self._at(move.seat), "one": first, "place": first}
        args["other"] = last
        if exchanges(beat.effects):
            frame = self._exchange(role_title(beat.role), beat)
            args["card"] = beat.looks[0].card if beat.looks else beat.after[move.seat]
        elif beat.looks:
            frame, args["card"], lit = self._spread(beat), beat.looks[0].card, move.targets[:1]
        elif beat.answer:
            reply = "Yes" if beat.answer.answer else "No"
            id, title = f"retell.asks-{reply.lower()}", f"{role_title(beat.answer.role)}? {reply}"
            frame = self._roster("asks", title, beat, move.targets)
        else:
            frame = self._named(beat, move)
        return _Slide(line(id, **args), frame, beat.seats, lit)

    def _at(self, place: Place) -> Place:
        return naming.called(self.match, place)

    def _face_up(self, place: Place, card: Role) -> FaceUp:
        return naming.shown(self.table, self.match, place, card)

    def _spread(self, beat: Beat, seen: int = 1) -> Frame:
        cards = tuple(self._face_up(look.place, look.card) for look in beat.looks[:seen])
        return Spread(id="retell.look", title=f"{role_title(beat.role)} saw", cards=cards)

    def _exchange(self, title: str, beat: Beat) -> Frame:
        """The first two cards to change over, as they lay before."""
        places = touched(exchanges(beat.effects)[0])
        cards = tuple(self._face_up(place, beat.before[place]) for place in places)
        return Spread(id="retell.exchange", title=title, cards=cards, exchanged=True)

    def _named(self, beat: Beat, move: Move) -> Frame:
        title = written(f"retell.{move.verb}", "screen") or role_title(beat.role)
        return self._roster(move.verb, title, beat, move.targets)

    def _roster(self, doing: str, title: str, beat: Beat, places: Sequence[Place]) -> Frame:
        names = naming.labels(self.table, self.match, places)
        return Roster(id=f"retell.{doing}", title=title, picture=beat.role, names=names)
