"""A party in a process of its own, on loopback. Its clock stands still until the test moves it."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

from support.party import Stacked
from wolftable.core.clock import SECOND, VirtualClock
from wolftable.party import running
from wolftable.storage.home import find_home
from wolftable.table.views import public_view, seat_view
from wolftable_engine.roles import Role

_PATIENCE = 900 * SECOND
_STANDING_STILL = 1e-9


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
        """Until the table's activity has that name, or else what the seat may do."""
        print(json.dumps([moment, seat]), file=self._process.stdin, flush=True)
        assert (reached := self._process.stdout.readline().strip()) == moment, reached


def _now_at(party, seat):
    view = seat and seat_view(party.table, seat)
    doing = (view and view.may) if seat else public_view(party.table).activity
    return doing.name.lower() if doing else None


async def _obey(party, clock):
    while line := await asyncio.to_thread(sys.stdin.readline):
        (moment, seat), end = json.loads(line), clock.now() + _PATIENCE
        while (due := party.tick()) < end and _now_at(party, seat) != moment:
            clock.sleep_until(due)
            await asyncio.sleep(0)  # The pages' pings are answered meanwhile.
        print(_now_at(party, seat), flush=True)
    os._exit(0)  # The test has gone.


def _serve(home, order, port):
    clock, rng, tasks = VirtualClock(), Stacked(0), []
    rng.order = [*map(Role, order.split())]

    def on_ready(host_page, join_pages):
        tasks.append(asyncio.create_task(_obey(server.call_args.args[0], clock)))
        print(json.dumps([host_page, *join_pages]), flush=True)

    with patch.object(running, "PartyServer", wraps=running.PartyServer) as server:
        home = find_home(folder=home)
        running.run_party(home, "127.0.0.1", int(port), on_ready, clock, _STANDING_STILL, rng)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
