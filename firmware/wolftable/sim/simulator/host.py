"""The simulator without its network: it takes the page's orders, keeps time and reports."""

import time
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any

from wolftable.core.clock import SECOND
from wolftable.core.errors import InputError
from wolftable.sim.players.acts import POWER_CUT, Mend, Strike
from wolftable.sim.rehearsal.records import check_playable
from wolftable.sim.simulator import archive
from wolftable.sim.simulator.catalogue import SPEEDS
from wolftable.sim.simulator.hints import SKIP, Action
from wolftable.sim.simulator.page_view import Json, may_speak, page_view, slides_of
from wolftable.sim.simulator.plan import GamePlan
from wolftable.sim.simulator.session import STEP, Session
from wolftable.sim.simulator.sight import seen_by
from wolftable.table.views import Activity, Phase
from wolftable_engine.bots.remarks import Remark
from wolftable_engine.errors import RecordError, RuleError
from wolftable_engine.records import read_record, replay, write_record

SKIPPING = 40
"""Slower than a laptop can go, so that how long a skipped call takes tells nothing about it."""

_NEVER_SKIPPED = (Activity.READY, Activity.MENU, Activity.PAUSED, Activity.RESUMING)
_MOST_REMARKS = 1000
_LONGEST_STRETCH = 0.04
"""Seconds of work, after which the pages get their turn."""


class Host:
    """Runs one session after another for the page, with its clock and its workshop."""

    def __init__(self, games: Path, rng: Random) -> None:
        self.session: Session | None = None
        self.speed: float = 1
        self._archive = archive.Archive(games)
        self._rng = rng
        self._is_first_game = not archive.has_games(games)
        self._dealt = 0
        self._asked_to_see_all = False
        self._faults: list[str] = []
        self._skip: Action | None = None
        self._owed = 0.0

    @property
    def sees_all(self) -> bool:
        return self._asked_to_see_all or bool(self.session and self.session.party.person is None)

    @property
    def _has_record(self) -> bool:
        """Whether there is one that may be had. It holds every secret."""
        if not (self.session and (views := self.session.views).game.round):
            return False
        return self.sees_all or views.game.winners is not None or views.is_over

    def obey(self, order: object) -> None:
        """Raises `InputError` for an order that is refused, which then changes nothing."""
        match order:
            case {"do": "play", "plan": dict(plan)}:
                self.play(GamePlan.read(plan))
            case {"do": "speed", "speed": int(speed) | float(speed)} if speed in SPEEDS:
                self.speed = speed
            case {"do": "see-all", "on": bool(on)}:
                self._asked_to_see_all = on
            case {"do": str()} if self.session:
                self._obey_in_game(self.session, order)
            case _:
                raise InputError("That is no order that can be given before a game. Press Play.")
        self._open_workshop()

    def play(self, plan: GamePlan) -> None:
        deal = (plan.first_deal if self._is_first_game else plan.deal)(self._rng)
        self._begin(Session(plan, deal, self._rng, self._archive.keep)).seat_bots(person=1)
        self._is_first_game = False

    def watch(self, data: bytes) -> None:
        """Has a record acted out."""
        try:
            record = read_record(data, "That file")
            replay(record, "That file")
        except RecordError as error:
            raise InputError(str(error)) from None
        deal = record.deal
        plan = GamePlan(deal.game, deal.deck, options=deal.options)
        check_playable(record, plan.settings(deal))
        self._begin(Session(plan, deal, self._rng, keep=None)).seat_actors(record)
        self._open_workshop()

    def record(self) -> str:
        if not (self.session and self._has_record):
            raise InputError("There is no record yet. Finish a game, or see every card first.")
        return write_record(self.session.record())

    def pass_time(self, seconds: float) -> None:
        """Lets so much real time go by at the table, or as much as the computer manages."""
        if (session := self.session) is None:
            return
        self._owed += seconds * self._pace() * SECOND
        deadline = time.monotonic() + _LONGEST_STRETCH
        while self._owed >= 1 and time.monotonic() < deadline:
            if session.is_waiting():
                self._skip = None
                break
            before, began = _milestone(session), session.rehearsal.now()
            session.step(min(STEP, round(self._owed)))
            self._owed -= session.rehearsal.now() - began
            if self._skip and self._has_skipped_enough(session, before):
                self._skip = None
                break
        self._owed = min(self._owed, 0)
        self._follow_the_menu(session)

    def report(self) -> tuple[Json, list[Json]]:
        """What the page should draw, and what has sounded or slid since the last report."""
        session = self.session
        if session is None:
            return {"table": None}, []
        sight = session.probe.take_sight()
        if not self.sees_all:
            sight = seen_by(session.person.player, sight)
        sounds = session.probe.take_sounds()
        events = [{"slide": slide} for slide in slides_of(session.views, sight)]
        workshop = {"seesAll": self.sees_all, "speed": self.speed, "faults": [*self._faults]}
        clock = "skipping" if self._skip else "waiting" if session.is_waiting() else "running"
        view = page_view(session, sight, self.sees_all)
        view |= {"deal": self._dealt, "workshop": workshop, "clock": clock}
        view["record"] = self._has_record
        return view, events + (sounds if self._pace() <= 1 else [])

    def let_go(self) -> None:
        if self.session:
            self.session.person.let_go()

    def close(self) -> None:
        session, self.session = self.session, None
        if session:
            session.close()

    def _begin(self, session: Session) -> Session:
        self.close()
        self.session, self._faults, self._skip, self._owed = session, [], None, 0
        self._dealt += 1
        self.speed = self.speed or 1
        return session

    def _open_workshop(self) -> None:
        if self.session:
            self.session.person.may_touch_all = self.sees_all
            self.session.probe.tap_buses(self.sees_all)

    def _obey_in_game(self, session: Session, order: object) -> None:
        match order:
            case {"do": "act", "act": str(text)}:
                self._act(session, text)
            case {"do": "point", "at": str(key)}:
                targets = {str(place): place for place in session.hint().targets}
                if key not in targets:
                    raise InputError("You cannot pick that just now.")
                self._skip = None
                session.person.point_at(targets[key])
            case {"do": "choose", "action": str(action)}:
                self._choose(session, action)
            case {"do": "say", "remark": dict(remark)}:
                _say(session, remark)
            case {"do": "sit", "seat": int() | None as seat}:
                self._sit(session, seat)
            case _:
                raise InputError("That order is not known, or a part of it is missing.")

    def _act(self, session: Session, text: str) -> None:
        act = session.person.act(text)
        self._skip = None
        if isinstance(act, Strike | Mend):
            name = act.fault if act.pod is None else f"{act.fault}:{act.pod}"
            is_lasting = isinstance(act, Strike) and act.fault != POWER_CUT
            self._faults = [each for each in self._faults if each != name] + [name] * is_lasting
            session.failure = ""
            session.probe.look_at_glass()

    def _choose(self, session: Session, name: str) -> None:
        if name not in dict(session.hint().actions):
            raise InputError("The moment for that has passed.")
        action = Action(name)
        self._skip = action if action in (Action.SKIP, Action.SKIP_TO_THE_END) else None
        session.failure = ""
        if action is Action.PLAY_AGAIN:
            self.play(session.plan)
        else:
            session.person.do(action)

    def _sit(self, session: Session, seat: int | None) -> None:
        if not (self.sees_all and session.has_bots):
            raise InputError("Another seat has other secrets. Switch on seeing every card first.")
        if isinstance(seat, bool) or (seat is not None and seat not in session.party.seats):
            raise InputError(f"The seats are 1 to {len(session.party.seats)}.")
        session.person.let_go()
        session.party.person = seat
        self._asked_to_see_all = True

    def _pace(self) -> float:
        if self._skip is Action.SKIP_TO_THE_END:
            return SPEEDS[-1]
        return max(self.speed, SKIPPING) if self._skip else self.speed

    def _has_skipped_enough(self, session: Session, before: tuple[object, ...]) -> bool:
        views, now = session.views, _milestone(session)
        if views.is_over or views.activity in _NEVER_SKIPPED:
            return True
        if self._skip is Action.SKIP_TO_THE_END:
            return views.game.phase is Phase.END
        hint = session.hint()
        is_asked = bool(hint.targets) and SKIP not in hint.actions
        return is_asked or now[1:] != before[1:] or (bool(now[0]) and not before[0])

    def _follow_the_menu(self, session: Session) -> None:
        """Another game, or other rules, chosen at the table's own menu, need a new deal."""
        views = session.views
        if not views.game.round and views.activity is not Activity.MENU and session.has_bots:
            old, new = session.plan, session.plan.following(session.settings.settings)
            if (new.game, new.options) != (old.game, old.options):
                self.play(new)
                self._open_workshop()
            else:
                session.plan = new


def _milestone(session: Session) -> tuple[object, ...]:
    """A skip ends when you are woken, or when any of the rest changes."""
    game, is_called = session.views.game, bool(session.person.player.hands.view.awake)
    return is_called, game.phase is Phase.NIGHT, game.phase is Phase.END, game.winners


def _say(session: Session, said: Mapping[str, Any]) -> None:
    party, game = session.party, session.views.game
    if not may_speak(session):
        raise InputError("Only the living may talk, and only by day.")
    if len(party.remarks) >= _MOST_REMARKS:
        raise InputError("Enough has been said for one game. Go on to the vote.")
    try:
        party.say(Remark.from_json(said, game.facts, session.person.player.seat, game.present))
    except RuleError as error:
        raise InputError(str(error)) from None
