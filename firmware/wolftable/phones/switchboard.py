"""The panel of a table with phones: it turns their orders into events, and views into JSON."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Protocol

from wolftable.core.errors import InputError
from wolftable.phones.asks import ask_of
from wolftable.phones.guests import Guest
from wolftable.phones.public_json import public_json, result_json
from wolftable.phones.reception import Link, Reception
from wolftable.phones.seat_json import UNSEATED, seat_json
from wolftable.table import Table
from wolftable.table.gestures import Input
from wolftable.table.outputs import Command
from wolftable.table.panel import Panel
from wolftable.table.phones import Lineup, Phone
from wolftable.table.views import PublicView, SeatView, public_view, seat_view, story_view
from wolftable.web.json import Json


class Venue(Protocol):
    """What differs between a party and a real table."""

    def seat_guests(self, public: PublicView) -> None:
        """Gives the guests their pods, as far as the moment allows."""

    def obey(self, order: Mapping[str, object], guest: Guest | None) -> Sequence[Input]:
        """Takes an order of the host's, or one of a guest's that answers no question."""

    def host_json(self, public: PublicView) -> Json:
        """What the host's page is sent, beyond what every page is."""

    def guest_json(self, public: PublicView, guest: Guest) -> Json: ...


class Switchboard:
    """A `Panel` that adds phones to another. Pages reach it by `received` and `closed`.

    Each tick takes one order, so that every order is checked against the table as it then stands.
    """

    def __init__(
        self,
        panel: Panel,
        table: Table,
        reception: Reception,
        venue: Venue,
        pages_a_tick: int | None = None,
    ) -> None:
        """Where drivers wait for their turn, `pages_a_tick` limits the views made in one go."""
        self._pages_a_tick = pages_a_tick
        self._news: tuple[PublicView, Json] = PublicView(), {}
        self._unshown: dict[Guest, None] = {}
        """Whose pages lack the news, the longest waiting first."""
        self._panel = panel
        self._table = table
        self._reception = reception
        self._venue = venue
        self._inbox: deque[tuple[Link | Guest, object]] = deque()
        self._lineup = Lineup({})
        self._result: Json | None = None
        self._result_pods: dict[Guest, int | None] = {}
        self._is_stale = True
        """Whether the pages have yet to be shown something."""
        self._is_relined = False

    def received(self, sender: Link | Guest, message: object) -> None:
        """A bot, which has no page, sends as its guest."""
        self._inbox.append((sender, message))

    def closed(self, link: Link) -> None:
        self._inbox.append((link, _CLOSED))

    @property
    def is_idle(self) -> bool:
        """Whether every order is taken, and every page shown the outcome."""
        return not (self._inbox or self._is_stale or self._is_relined or self._unshown)

    def work(self) -> int:
        deadline = self._panel.work()
        if self._is_stale and not self._inbox:
            self._is_stale = False
            self._publish()
        if not self._is_stale:
            self._show_guests()
        return 0 if self._inbox or self._is_relined or self._unshown else deadline

    def sensed(self) -> list[Input]:
        events = [*self._panel.sensed()]
        if self._inbox and not events:
            self._is_stale = True
            events += self._take(*self._inbox.popleft())
        if self._is_stale or self._is_relined:
            self._is_relined, before, self._lineup = False, self._lineup, self._take_lineup()
            events[:0] = [self._lineup] if self._lineup != before else []
        return events

    def present(self, table: Table, commands: Sequence[Command]) -> None:
        self._panel.present(table, commands)
        self._is_stale = True
        self._keep_result()

    def _take_lineup(self) -> Lineup:
        reception = self._reception
        return Lineup(
            {it.pod: Phone(it.name, reception.can_reach(it)) for it in reception.guests if it.pod}
        )

    def _take(self, sender: Link | Guest, message: object) -> Sequence[Input]:
        reception = self._reception
        if isinstance(sender, Guest):
            return self._try(None, sender, message) if sender.is_bot else ()
        if message is _CLOSED:
            reception.forget(sender)
        elif reception.knows(sender):
            return self._try(sender, reception.guest_on(sender), message)
        else:
            reception.greet(sender, message)
        return ()

    def _try(self, link: Link | None, guest: Guest | None, order: object) -> Sequence[Input]:
        try:
            return self._obey(link, guest, order)
        except InputError as error:
            if link:
                link.tell({"refused": str(error)})
            return ()

    def _obey(self, link: Link | None, guest: Guest | None, order: object) -> Sequence[Input]:
        if not isinstance(order, dict):
            raise InputError("An order is a JSON object.")
        if link and link in self._reception.newcomers:
            self._reception.join(link, order.get("name"))
            return ()
        if link and order.get("do") == "sound":
            self._reception.let_sound(link)
            return ()
        if guest is None or "ask" not in order:
            return self._venue.obey(order, guest)
        public = public_view(self._table)
        view = self._view_of(public, guest)
        if not (view and (ask := ask_of(public, view)) and ask.id == order["ask"]):
            raise InputError("The moment for that has passed.")
        return ask.answered(order)

    def _view_of(self, public: PublicView, guest: Guest) -> SeatView | None:
        pods = public.game.pods if public.game else {}
        seat = next((place for place, pod in pods.items() if pod == guest.pod), None)
        return seat_view(self._table, seat) if isinstance(seat, int) else None

    def _keep_result(self) -> None:
        """It stays on the pages after its game is put away, until the next is dealt."""
        if (match := self._table.match) and match.is_revealed != (self._result is not None):
            game = public_view(self._table).game
            is_over = game and game.winners is not None
            self._result = result_json(game, story_view(self._table)) if game and is_over else None
            self._result_pods = {guest: guest.pod for guest in self._reception.guests}

    def _publish(self) -> None:
        public, reception = public_view(self._table), self._reception
        self._venue.seat_guests(public)
        self._is_relined = self._take_lineup() != self._lineup
        reception.guests.save()
        shared = public_json(public) | {"result": self._result}
        for link in reception.hosts:
            link.show(shared | self._venue.host_json(public))
        self._news = public, shared
        self._unshown |= dict.fromkeys(reception.links)

    def _show_guests(self) -> None:
        public, shared = self._news
        for guest in [*self._unshown][: self._pages_a_tick]:
            del self._unshown[guest]
            if link := self._reception.links.get(guest):
                link.show(shared | self._guest_json(public, guest))

    def _guest_json(self, public: PublicView, guest: Guest) -> Json:
        view, played_on = self._view_of(public, guest), self._result_pods.get(guest)
        you = {
            "name": guest.name,
            "key": guest.pod and str(guest.pod),
            "resultKey": str(played_on) if self._result and played_on else None,
        }
        own = seat_json(public, public.game, view) if view and public.game else UNSEATED
        return {"you": you} | own | self._venue.guest_json(public, guest)


_CLOSED = object()
