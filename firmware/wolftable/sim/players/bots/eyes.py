"""One seat's eyes: when they are open, and what they have seen."""

from collections.abc import Callable
from dataclasses import dataclass, field

from wolftable.sim.players.bots.room import Morning, News, Room
from wolftable.sim.players.cards import ROLES
from wolftable.sim.players.hands import TraceEvent
from wolftable_engine.asks import Call
from wolftable_engine.bots.choices import choice_of
from wolftable_engine.choice import Choice
from wolftable_engine.effects import Effects
from wolftable_engine.moves import Move
from wolftable_engine.places import Place, Seat
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Answer, Look, Meeting, Secret

DARKNESS: TraceEvent = {"id": "", "text": "", "choice": None}

_MEET_FACE_TO_FACE = (Role.WEREWOLF, Role.MASON, Role.HEALER)


@dataclass(frozen=True)
class Glimpse:
    """The little girl saw this wolf, or a wolf saw this seat peeking."""

    seat: Seat
    round: int


@dataclass
class Progress:
    """How far a seat has come with one turn. It outlasts a call that is repeated."""

    picked: tuple[Place, ...] = ()
    is_done: bool = False
    had_pointer: bool = False
    seen: dict[Place, Role] = field(default_factory=dict)


class Eyes:
    def __init__(
        self, room: Room, seat: Seat, card: Role, awake: Callable[[], tuple[Seat, ...]]
    ) -> None:
        self.room = room
        self.seat = seat
        self.card = card
        """As dealt."""
        self.copied: Role | None = None
        self.is_peeking = False
        self.memory: list[News | Secret | Glimpse] = []
        self.secrets: list[Secret] = []
        self.moves: dict[int, Move] = {}
        """Its own night moves, by when they were made."""
        self.effects: dict[int, Effects] = {}
        self._awake = awake
        self._frame = DARKNESS
        self._turns: dict[tuple[int, str, str], Progress] = {}
        room.listeners.append(self.memory.append)

    @property
    def since_morning(self) -> list[News | Secret | Glimpse]:
        mornings = [index for index, each in enumerate(self.memory) if isinstance(each, Morning)]
        return self.memory[max(mornings, default=0) :]

    def wakes_for(self, call: Call) -> bool:
        mine = {self.card, f"{self.card}-{self.copied}"}
        joins = self.copied in _MEET_FACE_TO_FACE and call.name == self.copied
        return self.seat in self.room.living and (call.name in mine or joins)

    @property
    def is_called(self) -> bool:
        return self.room.call is not None and self.wakes_for(self.room.call)

    @property
    def are_open(self) -> bool:
        """Whether they can see the other players, their cards and their lamps."""
        room = self.room
        return not room.is_night or self.is_called or (self.is_peeking and room.is_watched)

    @property
    def shows(self) -> TraceEvent:
        """The screen lags behind the voice, so a call's frame may outlast the call."""
        id, call = self._frame["id"], self.room.call
        if id.startswith("night."):
            is_mine = call and self.are_open and id.startswith(f"night.{call.name}.")
            return self._frame if is_mine else DARKNESS
        return self._frame if self.are_open or self.room.step != "night" else DARKNESS

    @property
    def partners(self) -> tuple[Seat, ...]:
        """The others who have woken for the same call."""
        return tuple(seat for seat in self._awake() if seat != self.seat and self.are_open)

    @property
    def progress(self) -> Progress:
        room = self.room
        if not (room.call and room.turn):
            return Progress(is_done=True)
        return self._turns.setdefault((room.round, room.call.name, room.turn.name), Progress())

    @property
    def choice(self) -> Choice | None:
        """The one that this turn gives the seat, made or not."""
        room = self.room
        if not (room.call and room.turn and self.is_called):
            return None
        awake = tuple(sorted((self.seat, *self.partners)))
        return choice_of(room.public, room.call, room.turn, awake, room.living, self.copied)

    @property
    def open_choice(self) -> Choice | None:
        return None if self.progress.is_done else self.choice

    def notice(self, event: TraceEvent) -> None:
        """Comes before the room takes the happening in, so a closing call is still under way."""
        line = event["line"]["id"] if "line" in event else ""
        if line == "lobby.deck":
            self._check_own_card()
        elif line.endswith("minion.sleep") and self.is_called:
            self._meet(Role.WEREWOLF, self._lit_seats())
        elif "shows" in event:
            self._frame = event["shows"]
            if self.is_called and self.shows is self._frame:
                self._read_screen()

    def look_round(self) -> None:
        call = self.room.call
        if call and call.name in _MEET_FACE_TO_FACE and self.is_called:
            self._meet(call.role, self.partners)

    def see_card(self, place: Place, card: Role) -> None:
        self.progress.seen[place] = card
        if self.room.turn and self.room.turn.name == "copy":
            self.copied = card
        self._learn(Look(self.seat, self.room.round, place, card))

    def pick(self, picked: tuple[Place, ...]) -> None:
        """Notes the places chosen so far, which may make the move."""
        if (choice := self.open_choice) is None:
            return
        self.progress.picked = picked
        if not choice.after(picked) and (move := choice.move(picked)):
            self.progress.is_done = True
            self.moves[self.room.surface.now()] = move
            self.effects[self.room.surface.now()] = choice.effects_of(move)
            self.memory.append(move)

    def glimpse(self, seat: Seat) -> None:
        if (glimpse := Glimpse(seat, self.room.round)) not in self.memory:
            self.memory.append(glimpse)

    def _check_own_card(self) -> None:
        room = self.room
        if room.with_cards and (cards := room.surface.cards_on(room.pods[self.seat])):
            self.card = ROLES.get(cards[0], self.card)

    def _read_screen(self) -> None:
        room, shows, progress = self.room, self._frame, self.progress
        if not (room.turn and shows["id"].endswith(f".{room.turn.name}")):
            return
        picked = tuple(filter(None, map(room.place_of, shows.get("picked", ()))))
        if picked or shows["choice"]:
            self.pick(picked)
        for card in shows.get("cards", ()):
            if place := room.named(card["label"]):
                self.see_card(place, Role(card["role"]))
        if "thumb" in shows and picked and isinstance(asked := picked[0], int):
            role = Role.WEREWOLF if self.card is Role.SEER else Role.SEER
            self._learn(Answer(self.seat, room.round, asked, role, shows["thumb"]))
        if "met" in shows and Role.MINION in (self.card, self.copied):
            self._meet(Role.WEREWOLF, room.seats_named(shows["met"]))
        # A pointer that has gone was used, unless this is a repeated call and it has yet to come.
        progress.is_done |= progress.had_pointer and not shows["choice"] and self._is_under_way()
        progress.had_pointer = bool(shows["choice"])

    def _is_under_way(self) -> bool:
        return bool(self._frame["seconds"] < self._frame["length"] - 1)

    def _lit_seats(self) -> tuple[Seat, ...]:
        room, lamps = self.room, self.room.surface.lamps()
        others = (seat for seat in room.living if seat != self.seat)
        return tuple(seat for seat in others if any(lamps[room.pods[seat] - 1]))

    def _meet(self, role: Role, seats: tuple[Seat, ...]) -> None:
        if not any(isinstance(secret, Meeting) for secret in self.secrets):
            self._learn(Meeting(self.seat, self.room.round, role, seats))

    def _learn(self, secret: Secret) -> None:
        if secret not in self.secrets:
            self.secrets.append(secret)
            self.memory.append(secret)
