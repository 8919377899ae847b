"""Hands that act a record out. They know their parts, and take every cue from the table."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from wolftable.clock import SECOND
from wolftable.hands.acts import Press, Release
from wolftable.hands.dealer import Dealer, Seating
from wolftable.hands.errands import Errand, errands
from wolftable.hands.hands import REACTION, TOUCH, Hands, Tabletop
from wolftable.hands.night import NightHands
from wolftable.sensed import TABLE_BUTTON
from wolftable_engine.deal import Rules
from wolftable_engine.moves import Move, Verb
from wolftable_engine.records import Record, replay
from wolftable_wiring.build import Build

_DONE_WHEN_HEARD = {"trial.accuses": Verb.ACCUSES, "trial.defend": Verb.SECONDS}
_DEALING = ("lobby.join", "lobby.deal", "lobby.center")


class Actors:
    def __init__(self, tabletop: Tabletop, build: Build, record: Record) -> None:
        self._hands = Hands(tabletop, self._hear)
        self._seating = Seating(build, record.deal)
        self._pods = self._seating.pods
        self._dealer = Dealer(self._hands, self._seating)
        self._night = NightHands(self._hands, self._seating)
        self._record = record
        self._is_finished = replay(record).ask is None
        self._errands = errands(record)
        self._round = 0
        self._day: deque[Move] = deque()
        self._tried: Move | None = None
        self._cues: deque[tuple[str, Mapping[str, Any]]] = deque()
        self._with_cards = True
        self._game_named = self._last_line = ""
        self._stuck: set[int] = set()
        self._is_over = False

    async def play(self) -> None:
        while not self._is_over:
            if self._cues:
                await self._answer(*self._cues.popleft())
            elif not await self._answer_screen():
                await self._hands.listen()

    def _hear(self, id: str, args: Mapping[str, Any]) -> None:
        """Keeps track of the game. After a power cut, the table may say any line again."""
        rounds = self._record.rounds
        if id in ("resume.offer", "lobby.one-night", "lobby.classic"):
            self._cues.clear()
        self._cues.append((id, args))
        self._last_line = id
        if id.removeprefix("lobby.") in tuple(Rules):
            self._game_named = id.removeprefix("lobby.")
        elif id in ("lobby.put-away", "night.cover"):
            self._with_cards = False
        elif id == "trouble.button-stuck":
            self._stuck.update(args["pods"])
        elif id in ("night.dusk", "night.resume") and args["round"] != self._round:
            self._round = args["round"]
            self._day = deque(rounds[self._round - 1].day if self._round <= len(rounds) else ())
        elif self._day and self._is_done(self._day[0], id, args):
            self._day.popleft()
            self._tried = None
        self._is_over |= self._has_run_out(id)

    def _is_done(self, move: Move, id: str, args: Mapping[str, Any]) -> bool:
        if move.verb is Verb.LEAVES:
            return id == "day.left" and args["seat"] == self._pods[move.seat]
        if move.verb is Verb.HANDS:
            return id in ("trial.spared", "trial.lynched")
        return move is self._tried and _DONE_WHEN_HEARD.get(id) is move.verb

    def _has_run_out(self, id: str) -> bool:
        if self._is_finished:
            return self._round > 0 and id in ("end.next", "lobby.one-night", "lobby.classic")
        if not self._record.rounds:
            return id == "lobby.deck"
        is_day = id.startswith(("night.dawn", "day.", "trial."))
        is_last = self._round == len(self._record.rounds)
        return self._round > len(self._record.rounds) or (is_last and is_day and not self._day)

    async def _answer(self, id: str, args: Mapping[str, Any]) -> None:
        hands, dealer = self._hands, self._dealer
        match id:
            case "lobby.one-night" | "lobby.classic":
                await hands.wait(SECOND)
                await self._set_up()
            case "lobby.ready" | "lobby.lay-down" | "practice.begin":
                await dealer.begin()
            case "resume.offer" if await self._is_still_asked(REACTION):
                await dealer.carry_on()
            case "lobby.put-away" | "lobby.gather":
                await dealer.clear()
            case "trouble.button-stuck" if self._round:
                await self._leave_stuck_pods()
            case "night.dawn" if self._record.deal.game is Rules.ONE_NIGHT:
                await self._call_the_vote()
            case "vote.ask" if await self._is_still_asked():
                await self._vote_for(args["seat"])
            case "end.tap-card":
                await self._tap_card(args["seat"])
            case "trial.who-seconds" | "trial.defend" if await self._is_still_asked() and self._day:
                await self._go_on_with_trial(id, args)
            case "trial.hands" if await self._is_still_asked():
                await self._raise_hands()
            case _ if errand := self._errands.get((self._round, id)):
                await self._run(errand)

    async def _answer_screen(self) -> bool:
        """Where the table waits in silence, the screen is the cue. False if it gives none."""
        frame = self._hands.frame
        if frame == "lobby.gather":
            await self._dealer.clear()
        elif frame.startswith(_DEALING):
            await self._set_up()
        elif frame in ("lobby.ready", "lobby.lay-down"):
            await self._dealer.begin()
        elif frame.startswith("resume."):
            await self._dealer.carry_on()
        elif frame in ("menu", "pause"):
            await self._hands.tap(TABLE_BUTTON)
        elif frame == "day.talk":
            await self._call_the_vote()
        elif frame == "trial.open":
            await self._take_the_floor()
        else:
            return False
        await self._hands.wait(TOUCH)
        return True

    async def _set_up(self) -> None:
        if self._game_named == self._record.deal.game:
            await self._dealer.deal()
        else:
            await self._dealer.choose_game()

    async def _run(self, errand: Errand) -> None:
        hands, night, move = self._hands, self._night, errand.move
        await hands.wait(max(REACTION, hands.quiet_from - hands.now + TOUCH))
        if move and not self._with_cards:
            await night.point(errand.seat, errand.frame, move.targets)
        elif move and move.exchanged:
            errand.move = None  # Cards that have moved stay moved, if the call is repeated.
            await night.exchange(*move.exchanged)
        elif move:
            await night.look(errand.seat, errand.frame, move.targets)
        while errand.slips and self._with_cards:
            slip = errand.slips.pop(0)
            await night.exchange(slip.one, slip.other)

    async def _is_still_asked(self, thinking: int = SECOND) -> bool:
        """Takes a moment. If the table has gone on to another line by then, it is too late."""
        return not await self._hands.until(lambda: self._cues, thinking)

    async def _until_quiet(self) -> None:
        hands = self._hands
        while hands.now < hands.quiet_from + REACTION:
            await hands.wait(hands.quiet_from + REACTION - hands.now)

    async def _call_the_vote(self) -> None:
        await self._until_quiet()
        await self._leave_stuck_pods()
        if self._hands.frame == "day.talk" or self._last_line in ("night.dawn", "day.talk"):
            await self._hands.hold(*(self._pods[seat] for seat in self._seating.seats))

    async def _vote_for(self, pod: int) -> None:
        votes = (move for move in self._day if move.verb is Verb.VOTES)
        if voters := [self._pods[move.seat] for move in votes if self._pods[move.target] == pod]:
            await self._hands.tap(*voters)

    async def _tap_card(self, pod: int) -> None:
        hands = self._hands
        await self._until_quiet()
        if card := await hands.take(pod):
            await hands.show_to(self._seating.free_pods[-1], card)
            await hands.put(pod, card)
            await hands.wait(SECOND)
            if hands.frame == "end.tap-card" and not self._cues:
                await hands.steer(pod, "end.tap-card", card.partition(".")[0])

    async def _take_the_floor(self) -> None:
        await self._until_quiet()
        await self._leave_stuck_pods()
        if self._hands.frame != "trial.open":
            return
        if self._day and self._day[0].verb is Verb.HANDS:
            self._day.popleft()  # The hands were counted just before a power cut.
        move = self._day[0] if self._day else None
        if move is None:
            self._is_over = True
        elif move.verb is Verb.LEAVES:
            await self._go_home(move)
        else:
            self._tried = move
            await self._hands.hold(self._pods[move.seat])
            key = str(self._pods[move.target])
            await self._hands.steer(self._pods[move.seat], "trial.floor", key)

    async def _go_on_with_trial(self, id: str, args: Mapping[str, Any]) -> None:
        move, hands = self._day[0], self._hands
        if move.verb is Verb.LEAVES:
            await self._go_home(move)
        elif move.verb is Verb.SECONDS:
            self._tried = move
            await self._hands.hold(self._pods[move.seat])
        elif id == "trial.defend" and await self._is_still_asked(hands.quiet_from - hands.now):
            await hands.hold(args["seat"])

    async def _raise_hands(self) -> None:
        hands = self._hands
        pods = [self._pods[seat] for seat in self._day[0].targets] if self._day else []
        for pod in pods:
            hands.tabletop.act(Press(pod))
        await hands.until(lambda: hands.frame not in ("trial.hands", "count"), 20 * SECOND)
        for pod in pods:
            hands.tabletop.act(Release(pod))

    async def _go_home(self, move: Move) -> None:
        pod = self._pods[move.seat]
        await self._hands.use_menu(pod, ("pause", "leave"), ("pause.leave", str(pod)))
        await self._hands.until(lambda: move not in self._day, 5 * SECOND)

    async def _leave_stuck_pods(self) -> None:
        for seat in self._seating.seats:
            old, free = self._pods[seat], set(self._seating.free_pods) - self._stuck
            if old not in self._stuck or not free:
                continue
            new, button = min(free), min(set(self._pods.values()) - self._stuck)
            path = ("pause", "move"), ("pause.move", str(old)), ("pause.move-to", str(new))
            if await self._hands.use_menu(button, *path):
                self._pods[seat] = new
                if self._with_cards:
                    await self._hands.exchange(old, new)
            self._stuck.discard(old)
