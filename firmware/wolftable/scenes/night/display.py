"""What the screen and the lamps show to whoever is awake."""

from dataclasses import dataclass, replace

from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import FaceUp, Night
from wolftable.output.titles import plural_title, role_title
from wolftable.output.voice.lines import has_line, written
from wolftable.scenes import naming
from wolftable.scenes.following import card_seen_at
from wolftable.scenes.night.awake import Awake
from wolftable.storage.journal import Match
from wolftable.table import Table
from wolftable_engine.asks import Call, Turn
from wolftable_engine.choice import Way
from wolftable_engine.game import night_calls
from wolftable_engine.places import Place, Seat
from wolftable_engine.secrets import Answer, Look, Meeting


@dataclass(frozen=True)
class NightDisplay:
    """The frame and the lamps of one turn."""

    table: Table
    match: Match
    call: Call
    turn: Turn

    def show(self, awake: Awake | None, seconds: int, length: int) -> None:
        """Until somebody is awake, it shows only what everyone has just heard."""
        frame = Night(
            id=f"night.{self.call.name}.{self.turn.name}",
            title=role_title(self.call.role),
            text=self._words("screen"),
            role=self.call.role,
            seconds=seconds,
            length=length,
        )
        self.table.draw(self._with_secrets(frame, awake) if awake else frame)
        self.table.light(self._lamps(awake) if awake else {})

    def _words(self, key: str) -> str:
        return written(f"{self.call.name}.{self.turn.name}", key)

    def _with_secrets(self, frame: Night, awake: Awake) -> Night:
        table, match = self.table, self.match
        if awake.doubted:
            id = f"doubt.{awake.doubted}"
            question = written(id, "screen") if has_line(id) else "Which card?"
            frame = replace(frame, id=id, text=f"{question} Hold")
        frame = replace(
            frame,
            turned=not self.call.watched and self._sits_opposite(awake.seats[0]),
            choice=awake.pointer.item if awake.pointer else None,
            picked=tuple(str(naming.called(match, place)) for place in awake.picked),
            cards=self._cards(),
        )
        for secret in match.secrets:
            if isinstance(secret, Answer):
                question = f"{naming.label(table, match, secret.asked)}: {secret.role}?"
                return replace(frame, text=question, thumb=secret.answer)
        if awake.pointer:
            return replace(frame, text=self._more(awake)) if awake.picked else frame
        if awake.owes_swap:
            return replace(frame, text="Now you must swap it")
        if handed_on := self._handed_on(awake):
            return replace(frame, text=handed_on)
        if frame.cards:
            return replace(frame, text=self._words("answer"))
        if awake.is_too_late and not self._meetings(awake):
            return replace(frame, text="Time is up")
        if awake.picked:
            names = " and ".join(naming.labels(table, match, awake.picked))
            return replace(frame, text=f"You chose {names}")
        if meetings := self._meetings(awake):
            role, met = meetings[0].role, self._met(awake)
            is_alone = not met and role is self.call.role
            text = f"Other {plural_title(role).lower()}" if is_alone else plural_title(role)
            return replace(frame, text=text, met=naming.labels(table, match, met))
        return frame

    def _more(self, awake: Awake) -> str:
        """Whoever plays a copied role is asked in that role's words."""
        call, turn = self.call, self.turn
        if awake.answering and (role := awake.answering.role) is not call.role:
            call = next(each for each in night_calls(self.match.game.deal) if each.name == role)
            turn = call.turns[0]
        return written(f"{call.name}.{turn.name}", "more") or "And one more"

    def _handed_on(self, awake: Awake) -> str:
        """Where a card went that was seen and then moved."""
        choice, picked = awake.answering, awake.picked
        if not (choice and choice.way is Way.MOVE_CARDS and choice.shown_by(picked)):
            return ""
        return " went to ".join(naming.labels(self.table, self.match, (picked[0], picked[-1])))

    def _cards(self) -> tuple[FaceUp, ...]:
        match = self.match
        looks = [(look.place, look.card) for look in match.secrets if isinstance(look, Look)]
        looks += [(place, match.game.card_at(place)) for place in match.looked]
        if self.turn.looks and not self.turn.picks:  # Cards may have moved during a pause.
            looks = [
                (place, card_seen_at(self.table, match, place) or card) for place, card in looks
            ]
        return tuple(
            naming.shown(self.table, match, place, card)
            for place, card in looks
            if place not in match.doubt
        )

    def _meetings(self, awake: Awake) -> list[Meeting]:
        secrets = () if self.call.watched else awake.secrets
        return [secret for secret in secrets if isinstance(secret, Meeting)]

    def _met(self, awake: Awake) -> list[Seat]:
        return sorted({seat for meeting in self._meetings(awake) for seat in meeting.seats})

    def _lamps(self, awake: Awake) -> dict[int, Pattern]:
        lamps: dict[Place, Pattern] = dict.fromkeys(
            (*self._met(awake), *awake.picked), Pattern.POINTED_OUT
        )
        pressing = awake.pointer is not None and awake.is_pressing
        if not self.call.watched:
            lamps |= dict.fromkeys(awake.seats, Pattern.AWAKE)
            if pressing and len(awake.seats) == 1:
                lamps[awake.seats[0]] = Pattern.HOLD
        if awake.pointer and (place := awake.places.get(awake.pointer.item)):
            # A wolf's own lamp would give him away, so a watched hold swells at its target.
            lamps[place] = Pattern.HOLD if pressing and self.call.watched else Pattern.POINTER
        pods = self.match.pods
        return {pods[place]: pattern for place, pattern in lamps.items() if place in pods}

    def _sits_opposite(self, seat: Seat) -> bool:
        """Pod 1 faces the foot of the screen."""
        ring = len(self.table.health.seat_pods(self.match.variant))
        return ring / 4 < self.match.pods[seat] - 1 < 3 * ring / 4
