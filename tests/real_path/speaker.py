"""A USB speaker under the real ALSA library, which plays it into a pipe that is drained in time."""

import fcntl
import os
from contextlib import suppress

from wolftable.core.clock import SECOND
from wolftable.hardware.board import SAMPLE_RATE

CARDS = " 1 [UACDemoV10     ]: USB-Audio - UACDemoV1.0\n"
ALSA_CONFIG = """
pcm.plughw {
    @args [ CARD DEV ]
    @args.CARD.type string
    @args.DEV.type integer
    type file
    slave.pcm.type null
    file "%s"
}
"""


class PipedSpeaker:
    def __init__(self, kernel, clock):
        self.has_sounded = False
        self._clock, self._played = clock, 0
        pipe = kernel.root / "speaker"
        os.mkfifo(pipe)
        self._pipe = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
        fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 4096)
        kernel.write("proc/asound/cards", CARDS)
        kernel.write("proc/asound/UACDemoV10/pcm0p/sub0/status", "state: RUNNING\n")
        self.config = kernel.write("alsa.conf", ALSA_CONFIG % pipe)

    def play(self):
        due = self._clock.now() * SAMPLE_RATE // SECOND
        if due > self._played:
            with suppress(BlockingIOError):
                self.has_sounded |= any(os.read(self._pipe, 2 * (due - self._played)))
            self._played = due

    def close(self):
        os.close(self._pipe)
