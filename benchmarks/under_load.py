"""Modelled bus times, with the whole loop running and a 7-byte tag on every pod.

The load is three taps a second, each of which moves a pointer, and one lamp that keeps swelling.
"""

from dataclasses import dataclass, field, replace
from random import Random

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1309

from harness import percentile
from support.stock_reader import StockReaders
from wolftable.app.loop import Loop
from wolftable.app.wired_panel import WiredPanel
from wolftable.core.clock import MILLISECOND, SECOND
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Picker, PointerItem
from wolftable.sim.emulator import Emulator
from wolftable.sim.players.cards import ROLES, UIDS
from wolftable.storage.settings import Settings, SettingsFile
from wolftable.storage.taught_cards import TaughtCards
from wolftable.table import Table
from wolftable.table.gestures import HOLD
from wolftable.table.prompt import Pointer
from wolftable.table.storage import Storage
from wolftable_wiring.build import SCREEN_BUS, full

SWELLING, DEALT_TO, POINTED_AT = 1, 2, (3, 4)
TAGS = [UIDS[name] for name in ROLES]
TAP_DOWN, TAP_EVERY = 90 * MILLISECOND, SECOND // 3


@dataclass
class Figures:
    """In milliseconds."""

    sweep: float = 0
    to_lamp: list = field(default_factory=list)
    to_screen: list = field(default_factory=list)
    card_to_lamp: list = field(default_factory=list)

    def worst(self, name, share):
        return percentile(getattr(self, name), share)


async def busy_scene(emulator):
    emulator.watch(emulator.health.readers)
    pointer = Pointer([PointerItem(str(seat), f"Seat {seat}") for seat in range(1, 17)])
    with emulator.prompt([1], swells=False) as prompt:
        while True:
            lamps = {POINTED_AT[pointer.position % 2]: Pattern.POINTER}
            into_swell = emulator.now % (HOLD + MILLISECOND)
            lamps[SWELLING] = Pattern.HOLD if into_swell < HOLD else Pattern.JOINED
            if emulator.readers.uid_on(DEALT_TO):
                lamps[DEALT_TO] = Pattern.READ
            emulator.light(lamps)
            position, stop = pointer.position, pointer.item
            emulator.draw(
                Picker(id="load", title="Whom?", choice=stop, position=position, count=16)
            )
            if event := await emulator.event(emulator.now + max(HOLD - into_swell, MILLISECOND)):
                pointer.follow(event, prompt, emulator.now)


class LoadedTable:
    def __init__(self, build, whole_frames):
        self.emulator = emulator = Emulator(build)
        self.clock, board, settings = emulator.clock, emulator.connect(), Settings(build=build)
        for pod in build.pod_numbers:
            emulator.put(pod, TAGS[pod])
        panel = WiredPanel(board, settings)
        self.hardware = panel.hardware
        self.drawn = lambda: self.hardware.drawn
        seen = Table(Storage(SettingsFile(None, settings), TaughtCards(None), None), Random(0))
        self.loop = Loop(self.clock, panel, seen, busy_scene(seen))
        self.waiting = []
        self.run(SECOND)
        if whole_frames:
            self._draw_with_luma_alone(board)

    def run(self, duration):
        clock, end = self.clock, self.clock.now() + duration
        while clock.now() < end:
            deadline = self.loop.tick()
            for wait in [wait for wait in self.waiting if wait[0]()]:
                self.waiting.remove(wait)
                wait[2].append((clock.now() - wait[1]) / MILLISECOND)
            clock.sleep_until(min(deadline, end))

    def time(self, has_happened, results):
        self.waiting.append((has_happened, self.clock.now(), results))

    def brightness(self, pod):
        return max(self.emulator.lamps()[pod - 1])

    def _draw_with_luma_alone(self, board):
        device, drawn = ssd1309(i2c(bus=board.i2c(SCREEN_BUS), address=0x3C)), [self.hardware.drawn]
        device.persist = True

        def draw(image, label, contrast, is_secret):
            device.display(image)
            drawn[0] = label

        self.hardware.draw, self.drawn = draw, lambda: drawn[0]


def measure(taps=600, dealing=False, whole_frames=False, pods=16, **wiring):
    loaded = LoadedTable(replace(full(pods), **wiring), whole_frames)
    emulator, figures, rng = loaded.emulator, Figures(), Random(1)
    began, sweeps = loaded.clock.now(), loaded.hardware.sweeps
    for tap in range(1, taps + 1):
        emulator.press(1)
        loaded.run(TAP_DOWN + rng.randrange(-10_000, 10_000))
        emulator.release(1)
        pod, position = POINTED_AT[tap % 2], tap % 16
        loaded.time(lambda pod=pod: min(emulator.lamps()[pod - 1]) == 255, figures.to_lamp)
        loaded.time(lambda at=position: loaded.drawn().position == at, figures.to_screen)
        before = rng.randrange(TAP_EVERY - TAP_DOWN)
        loaded.run(before)
        if dealing and tap % 6 == 1:
            emulator.lift(DEALT_TO)
        elif dealing and tap % 6 == 4:
            emulator.put(DEALT_TO, rng.choice(TAGS[20:]))
            loaded.time(lambda: loaded.brightness(DEALT_TO), figures.card_to_lamp)
        loaded.run(TAP_EVERY - TAP_DOWN - before)
    assert not loaded.waiting, "Something that was timed never happened."
    figures.sweep = (loaded.clock.now() - began) / (loaded.hardware.sweeps - sweeps) / MILLISECOND
    return figures


def stock_sweeps(spi_hz):
    """Two sweeps in a row: the first reads cut UIDs, and the second misses every card."""
    emulator = Emulator(full())
    for pod in emulator.build.pod_numbers:
        emulator.put(pod, TAGS[pod])
    readers, times = StockReaders(emulator, spi_hz), []
    for _ in range(2):
        began = emulator.clock.now()
        readers.sweep()
        times.append((emulator.clock.now() - began) / MILLISECOND)
    return times


def radio_floor(fields):
    """Power-up and air time alone, for the three frames that confirm a known tag."""
    bit, gaps = 128 / 13.56, 3 * 91 + 2 * 87
    bits = 10 + (9 * 9 + 3) + (9 * 2 + 3) + (9 * 2 + 2) + (9 * 3 + 2) + (9 * 5 + 2)
    return 16 * (5_000 + bits * bit + gaps) / fields / MILLISECOND
