"""The table's page in a browser, joined to a party on virtual time in place of its server's."""

import json

from support.party_process import UNHURRIED
from wolftable.web.page import changes_in


class BridgedPage:
    """A Playwright page, and the link that the night's switchboard knows it by.

    The page is sent nothing but by `catch_up` and in answer to its own orders.
    """

    def __init__(self, page, night, address):
        self.page, self.night = page, night
        self._socket, self._view, self._sent, self._events = None, {}, {}, []
        self._address = f"{address}table/"
        page.add_init_script(UNHURRIED)
        page.route_web_socket("**/line", self._connect)

    def open(self, key=None):
        key = self.night.party.reception.guests.host_key if key is None else key
        self.page.goto(f"{self._address}#{key}")
        self.page.wait_for_selector("#controls:visible, #locked:visible")

    def show(self, view):
        self._view = view

    def tell(self, *events):
        self._events += events

    def hang_up(self):
        pass

    def catch_up(self):
        changes, self._sent = changes_in(self._view, self._sent), self._view
        events, self._events = self._events[-1:], []
        self._socket.send(json.dumps({"view": changes, "events": events}))

    def sees(self, selector, text=""):
        self.catch_up()
        self.page.locator(selector, has_text=text).first.wait_for()

    def press(self, name):
        self.catch_up()
        self.page.get_by_role("button", name=name, exact=True).click()

    def _connect(self, socket):
        self.night.party.switchboard.closed(self)
        self._socket, self._sent = socket, {}
        socket.on_message(self._take)

    def _take(self, message):
        if (order := json.loads(message))["do"] != "ping":
            self.night.party.switchboard.received(self, order)
            self.night.party.tick()
        self.catch_up()
