"""A party in a process of its own, on loopback. Its clock stands still until the test moves it."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import traceback
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

from support.browsers import PATIENCE
from support.party import Stacked
from wolftable.core.clock import SECOND, VirtualClock
from wolftable.party import running
from wolftable.party.party import Party
from wolftable.phones.asks import ask_of
from wolftable.phones.limits import Limits
from wolftable.phones.server import PhoneServer
from wolftable.storage.home import find_home
from wolftable.table.views import public_view, seat_view
from wolftable_engine.roles import Role

_LONGEST_RUN = 900 * SECOND
_STANDING_STILL = 1e-9
UNHURRIED = "Date.now = () => 0; HTMLMediaElement.prototype.play = async () => {};"
"""A script for a page: it never gives a slow line up for dead, and spends no time on video."""


class PartyProcess:
    """`order` is the roles as they will be dealt, with spaces between."""

    def __init__(self, home, order=""):
        self._arguments = [str(home), order]
        self._port = 0
        self.start()

    def start(self):
        """On the same home and port as before."""
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__, *self._arguments, str(self._port)],
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.host_page, self.join_page = json.loads(self._process.stdout.readline())
        self._port = urlsplit(self.host_page).port
        self.address = f"http://127.0.0.1:{self._port}/"

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def run_until(self, moment, seat=None):
        """Until the table's activity has that name, or else what the seat is asked."""
        assert (reached := self._ask("run_until", moment, seat)) == moment, reached

    def cut_off(self, seat):
        """Breaks a phone's connection with no goodbye, and waits until it has made another."""
        assert self._ask("cut_off", seat)

    def _ask(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@dataclass
class _Puppeteer:
    """The other end, in the party's own event loop."""

    party: Party
    clock: VirtualClock

    async def obey(self):
        try:
            while line := await asyncio.to_thread(sys.stdin.readline):
                method, *arguments = json.loads(line)
                async with asyncio.timeout(PATIENCE):
                    print(json.dumps(await getattr(self, method)(*arguments)), flush=True)
        except Exception:
            traceback.print_exc()
        os._exit(1)

    async def run_until(self, moment, seat):
        end = self.clock.now() + _LONGEST_RUN
        while (due := self.party.tick()) < end and self._moment(seat) != moment:
            self.clock.sleep_until(due)
            await asyncio.sleep(0)  # The pages' pings are answered meanwhile.
        return self._moment(seat)

    async def cut_off(self, seat):
        reception = self.party.reception
        old = reception.links[guest := reception.guests.on(seat)]
        old.connection.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        while reception.links.get(guest, old) is old:
            await asyncio.sleep(0.05)
        return True

    def _moment(self, seat):
        public = public_view(self.party.table)
        if seat is None:
            return public.activity.name.lower()
        ask = public.game and ask_of(public, seat_view(self.party.table, seat))
        return ask and ask.ability.name.lower()


def _serve(home, order, port):
    clock, rng, tasks = VirtualClock(), Stacked(0), []
    rng.order = [*map(Role, order.split())]

    def on_ready(host_page, join_pages):
        tasks.append(asyncio.create_task(_Puppeteer(server.call_args.args[0], clock).obey()))
        print(json.dumps([host_page, *join_pages]), flush=True)

    # On a loaded machine, a page may be silent for longer than a phone would be.
    patient = partial(PhoneServer, limits=Limits(silence=PATIENCE))
    with (
        patch("wolftable.party.server.PhoneServer", patient),
        patch.object(running, "PartyServer", wraps=running.PartyServer) as server,
    ):
        home = find_home(folder=home)
        running.run_party(home, "127.0.0.1", int(port), on_ready, clock, _STANDING_STILL, rng)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
