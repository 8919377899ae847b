"""Serves a Pi 5 with this user's table on it, for the virtual machine of tools/trials.

    python -m real_path.serve FOLDER

Acts are read from the pipe FOLDER/acts. `state` and `screen` there say how the table looks.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from real_path.kernel import Kernel
from wolftable.app.watchdog import Watchdog
from wolftable.core.clock import SECOND, WallClock
from wolftable.sim.players.acts import parse_act
from wolftable.sim.players.cards import TAUGHT
from wolftable.sim.rehearsal.backend import EmulatedBackend
from wolftable.storage.home import find_home
from wolftable.storage.settings import SettingsFile
from wolftable.storage.taught_cards import TaughtCards


def as_text(pixels):
    """The screen's pages as lines of half blocks."""
    return "".join(
        "".join(" ▀▄█"[byte >> row & 3] for byte in pixels[start : start + 128]) + "\n"
        for start in range(0, len(pixels), 128)
        for row in range(0, 8, 2)
    )


def serve(root):
    home = find_home()
    build = SettingsFile(home.settings).settings.build
    TaughtCards(home.cards).teach(*next(iter(TAUGHT.items())))  # Or there would be no lobby.
    backend = EmulatedBackend(build, clock=WallClock())
    table, kernel = backend.emulator, Kernel(root, backend.emulator, header_chip=15)
    (root / "proc/asound").symlink_to("/proc/asound")
    os.mkfifo(root / "acts")
    acts = os.open(root / "acts", os.O_RDWR | os.O_NONBLOCK)
    Watchdog().ready()
    while True:
        end, is_lit = backend.clock.now() + SECOND // 2, False
        while backend.clock.now() < end:
            kernel.serve(0.02)
            is_lit = is_lit or any(map(any, table.lamps()))  # An LED on a pin flickers.
        pixels = table.screen_pixels()
        kernel.write("screen", as_text(pixels))
        kernel.write("state", "lit" if is_lit else "showing" if any(pixels) else "dark")
        with suppress(BlockingIOError):
            for line in os.read(acts, 4096).decode().splitlines():
                backend.do(parse_act(line, build))


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
