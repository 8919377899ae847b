"""What everybody in the room knows, from what the table says and what it shows by day."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from wolftable.core.clock import SECOND
from wolftable.sim.players.bots.surface import Surface
from wolftable.sim.players.hands import TraceEvent
from wolftable_engine.asks import Call, Turn
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.deal import Deal, Variant
from wolftable_engine.facts import PublicFacts, public_facts
from wolftable_engine.game import night_calls
from wolftable_engine.moves import Move, Verb
from wolftable_engine.places import USUAL_CENTER, Center, Place, Seat
from wolftable_engine.roles import Role

_STEPS = {
    *("lobby.ready", "lobby.lay-down", "lobby.gather", "lobby.deck", "practice", "resume.offer"),
    *("day.talk", "vote.ready", "vote.point", "vote.ask", "vote.tally", "end.tap-card"),
    *("trial.open", "trial.floor", "trial.accuses", "trial.who-seconds", "trial.defend"),
    *("trial.hands", "trial.count", "trial.lynched", "menu", "pause", "goodbye"),
}
_SAME_STEP = {
    **dict.fromkeys(("lobby.one-night", "lobby.classic", "lobby.join"), "lobby.deal"),
    **dict.fromkeys(("lobby.deal", "lobby.deal-by-tapping"), "lobby.deal"),
    **dict.fromkeys(("lobby.center", "lobby.center-by-tapping"), "lobby.deal"),
    **dict.fromkeys(("night.dusk", "night.resume"), "night"),
    **dict.fromkeys(("night.paused", "day.paused"), "pause"),
    **dict.fromkeys(("morning.talk", "trial.lapsed", "trial.spared"), "trial.open"),
    "vote.again": "vote.point",
    "menu.goodbye": "goodbye",
}
_VERDICTS = ("end.village", "end.werewolf", "end.tanner", "end.nobody-wins")
_DEATHS_BY_DAY = ("trial.lynched", "trial.grief", "day.left", "end.dies", "end.shot")


@dataclass(frozen=True)
class Morning:
    dead: tuple[Seat, ...]


@dataclass(frozen=True)
class Burial:
    dead: tuple[Seat, ...]


News = Move | Remark | Morning | Burial


class Room:
    def __init__(
        self,
        surface: Surface,
        public: PublicFacts,
        pods: dict[Place, int],
        names: Mapping[Seat, str],
        has_pod_readers: bool,
    ) -> None:
        self.surface = surface
        self.public = public
        self.pods = pods
        self.names = names
        self.listeners: list[Callable[[News], None]] = []
        self.living = public.seats
        self.with_cards = has_pod_readers
        self.round = 0
        self.is_night = self.has_begun = self.has_ended = self.has_verdict = self.is_over = False
        self.step = "lobby.deal"
        """What the table is at. Its lines tell that as its frames do, in case the screen fails."""
        self.steps = 0
        """Rises whenever the table asks something new."""
        self.asked_at = 0
        self.subject: Seat | None = None
        """The seat that the table has just spoken to, or asked about."""
        self.call: Call | None = None
        self.turn: Turn | None = None
        self.accusation: Move | None = None
        self.pointing: dict[Seat, Seat] = {}
        self.remarks: list[Remark] = []
        self.turned_over: dict[Place, Role] = {}
        self.stuck: set[int] = set()
        self.left_behind: list[tuple[int, int]] = []
        """The old and the new pod of each player who has moved without their card."""
        self.quiet_from = 0
        self._before_pause = self.step
        self._mornings = 0
        self._is_seconded = self._is_short = False
        self._mover = ""

    @property
    def is_watched(self) -> bool:
        """Whether the little girl may peek at this call."""
        return self.call is not None and self.call.watched

    def place_of(self, key: str | int) -> Place | None:
        """The place that the table means by a pod's number or a centre card's."""
        if key in USUAL_CENTER:
            return Center(str(key))
        return next((place for place, pod in self.pods.items() if str(pod) == str(key)), None)

    def seat_on(self, pod: str | int) -> Seat | None:
        place = self.place_of(pod)
        return place if isinstance(place, int) else None

    def named(self, label: str) -> Place | None:
        """The place that the screen means by a name, by "Seat 7" or by "Centre 2"."""
        seat = next((seat for seat, name in self.names.items() if name == label), None)
        word, _, number = label.partition(" ")
        return seat or self.place_of(f"c{number}" if word == "Centre" else number)

    def seats_named(self, labels: Iterable[str]) -> tuple[Seat, ...]:
        return tuple(sorted(place for place in map(self.named, labels) if isinstance(place, int)))

    def say(self, remark: Remark) -> None:
        self.remarks.append(remark)
        self._tell(remark)

    def notice(self, event: TraceEvent) -> None:
        if "line" in event:
            self.quiet_from = round((event["t"] + event["seconds"]) * SECOND)
            self._hear(event["line"]["id"], event["line"]["args"])
        elif "shows" in event:
            self._see(event["shows"])
        if event["phase"] != "lobby":  # A table that has just restarted says so of any hour.
            self.is_night = event["phase"] == "night"
            self.has_ended |= event["phase"] == "end"

    def _see(self, shows: TraceEvent) -> None:
        if "marks" in shows:
            self._is_short = len(shows["marks"]) < len(self.public.deck)
        self._go_to(shows["id"])
        if shows["id"] == "pause.move":
            self._mover = shows["choice"]
        elif shows["id"] == "trial.count" and self.accusation:
            self.accusation = None
            self._tell(Move(None, Verb.HANDS, self.seats_named(shows.get("names", ()))))

    def _hear(self, id: str, args: Mapping[str, Any]) -> None:
        if id in ("night.paused", "day.paused") and self.step != "pause":
            self._before_pause = self.step
        self._go_to(self._before_pause if id == "day.resume" else id)
        seats = self._seats_in(args)
        if id in _STEPS and seats:
            self.subject = seats[0]
            self._ask_anew()
        self._follow_game(id, args, seats)
        self._follow_night(id, args)
        self._follow_day(id, args, seats)

    def _go_to(self, id: str) -> None:
        step = id if id in _STEPS else _SAME_STEP.get(id, self.step)
        if step == "lobby.ready" and self._is_short:
            step = "lobby.deal"  # The table would begin, but somebody is not dealt in.
        if step != self.step:
            self.step, self.call, self.turn = step, None, None
            self._ask_anew()

    def _ask_anew(self) -> None:
        self.steps += 1
        self.asked_at = self.surface.now()

    def _follow_game(self, id: str, args: Mapping[str, Any], seats: tuple[Seat, ...]) -> None:
        if id == "lobby.deck":
            self.has_begun = True
            self.public = public_facts(
                self.public.game, map(Role, args["deck"]), self.public.options
            )
        elif id == "lobby.back":
            self.has_begun = False
        elif id in ("lobby.put-away", "night.cover"):
            self.with_cards = False
        elif id == "trouble.button-stuck":
            self.stuck.update(args["pods"])
        elif id == "menu.moved" and (seat := self.seat_on(self._mover)):
            self.left_behind.append((self.pods[seat], args["seat"]))
            self.pods[seat] = args["seat"]
        elif id == "end.card":
            self.turned_over |= dict.fromkeys(seats, Role(args["card"]))
        elif id in _VERDICTS:
            self.has_verdict = True
        elif self.has_begun and id in ("end.next", "lobby.one-night", "lobby.classic"):
            self.is_over, self.is_night = True, False

    def _follow_night(self, id: str, args: Mapping[str, Any]) -> None:
        name, _, word = id.partition(".")
        if id in ("night.dusk", "night.resume"):
            self.round = args["round"]
        elif id == "night.dawn":
            self.step = "day.talk" if self.public.game is Variant.ONE_NIGHT else "morning"
            self._ask_anew()
        elif word == "wake":
            self.call = next(call for call in self.calls() if call.name == name)
            self.turn = self.call.turns[0]
            self._ask_anew()
        elif word == "sleep":
            self.call = self.turn = None
        elif id == "night.put-back":
            self.turn = None
        elif self.call and name == self.call.name:
            for turn in self.call.turns[1:]:
                if turn.name == word:
                    self.turn = turn
                    self._ask_anew()

    def calls(self) -> tuple[Call, ...]:
        """Tonight's, which follow from the deck however it was dealt."""
        public = self.public
        cards = public.deck[: public.players], public.deck[public.players :]
        any_deal = Deal(public.game, *cards, public.options)
        return night_calls(any_deal, max(self.round, 1), len(self.living))

    def _follow_day(self, id: str, args: Mapping[str, Any], seats: tuple[Seat, ...]) -> None:
        """After a pause or a power cut, the table may say any of these again."""
        if id in ("morning.died", "morning.nobody") and self._mornings < self.round:
            self._mornings = self.round
            self._bury(Morning(seats))
        elif id in _DEATHS_BY_DAY:
            self._bury(Burial(seats))
        elif id == "trial.lapsed":
            self.accusation = None
        elif id == "trial.accuses" and (accused := self.seat_on(args["other"])) and seats:
            if (move := Move(seats[0], Verb.ACCUSES, (accused,))) != self.accusation:
                self.accusation, self._is_seconded = move, False
                self._tell(move)
        elif id == "trial.defend" and self.accusation and not self._is_seconded:
            self._is_seconded = True
            parties = (self.accusation.seat, self.accusation.target, None)
            pressing = map(self.seat_on, self.surface.down)
            if seconder := next((seat for seat in pressing if seat not in parties), None):
                self._tell(Move(seconder, Verb.SECONDS))

    def _bury(self, news: Morning | Burial) -> None:
        self.living = tuple(seat for seat in self.living if seat not in news.dead)
        self.accusation = None
        self._tell(news)

    def _seats_in(self, args: Mapping[str, Any]) -> tuple[Seat, ...]:
        pods = args.get("seats", [args["seat"]] if "seat" in args else [])
        return tuple(seat for pod in pods if (seat := self.seat_on(pod)))

    def _tell(self, news: News) -> None:
        for listener in self.listeners:
            listener(news)
