"""The whole loop on a slow Pi, under a scene that counts taps and looks and saves after each."""

from dataclasses import dataclass, field
from random import Random

from wolftable.app.wired_panel import WiredPanel
from wolftable.core.clock import MILLISECOND, SECOND
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.frames import Picker, PointerItem
from wolftable.sim.emulator import Emulator
from wolftable.sim.emulator.costs import STALL, slow_pi
from wolftable.sim.players.cards import ROLES, UIDS
from wolftable.sim.rehearsal.stalls import StallingLoop
from wolftable.storage.settings import Settings, SettingsFile
from wolftable.storage.taught_cards import TaughtCards
from wolftable.table import Table
from wolftable.table.gestures import CardLook, Tap
from wolftable.table.prompt import Pointer
from wolftable.table.storage import Storage
from wolftable_wiring.build import full

TAGS = [UIDS[name] for name in ROLES]
STOPS = 1000


@dataclass
class Tally:
    made: int = 0
    counted: int = 0
    in_a_stall: int = 0
    to_lamp: list = field(default_factory=list)
    """In milliseconds, for the taps that met no stall."""


class BusyTable:
    """Every pod has a card and is watched. Each tap moves a pointer on the screen and the lamps."""

    def __init__(self, pods=16, seed=0, *, is_slow=True):
        build, self.random = full(pods), Random(seed)
        self.emulator = Emulator(build, seed, host=slow_pi() if is_slow else None)
        self.clock, settings = self.emulator.clock, Settings(build=build)
        for pod in build.pod_numbers:
            self.emulator.put(pod, TAGS[pod])
        self.panel = WiredPanel(self.emulator.connect(), settings)
        table = Table(Storage(SettingsFile(None, settings), TaughtCards(None), None), Random(0))
        self.pointer = Pointer([PointerItem(str(n), f"Stop {n}") for n in range(STOPS)])
        self.looks, self.stalled_until = [], 0
        self.loop = StallingLoop(self.clock, self.panel, table, self._scene(table))
        self.run(3 * SECOND)

    def run(self, duration, until=lambda: False):
        clock, end = self.clock, self.clock.now() + duration
        while clock.now() < end:
            deadline = self.loop.tick()
            if until():
                return
            clock.sleep_until(min(deadline, end))

    def stall(self):
        self._hold_up(STALL)
        self.loop._present()

    def press(self, pod, milliseconds):
        """The release is an alarm, so that a long slice of work cannot lengthen the press."""
        began = self._soon()
        end = began + milliseconds * MILLISECOND
        self.emulator.timeline.at(began, lambda now: self.emulator.press(pod))
        self.emulator.timeline.at(end, lambda now: self.emulator.release(pod))
        self.run(end - self.clock.now())
        return began, end

    def lift(self, pods, milliseconds):
        began = self._soon()
        for pod in pods:
            reader = self.emulator.readers[pod]
            [tag] = reader.antenna.tags
            reader.lift_at(began)
            back = began + milliseconds * MILLISECOND
            self.emulator.timeline.at(back, lambda now, on=reader, tag=tag: on.lay(tag, now))
        self.run(began + milliseconds * MILLISECOND - self.clock.now())

    def taps(self, count, milliseconds):
        """About three a second, each on any pod."""
        tally, first = Tally(made=count), self.pointer.position
        for wanted in range(first + 1, first + count + 1):
            began, end = self.press(self._any_pods(1)[0], milliseconds)
            self.run(200 * MILLISECOND, until=lambda at=wanted: self._is_lit(at))
            if self.stalled_until > began:
                tally.in_a_stall += 1
            elif self.pointer.position >= wanted:
                tally.to_lamp.append((self.clock.now() - end) / MILLISECOND)
            self.run(end + 200 * MILLISECOND - self.clock.now())
        self.run(5 * SECOND)
        tally.counted = self.pointer.position - first
        return tally

    def lifts(self, count, milliseconds, at_once=1, stall_rate=0.25):
        """Somebody taps just before each lift, and some lifts begin inside a stall."""
        tally = Tally(made=count * at_once)
        for _ in range(count):
            pods, self.looks = self._any_pods(at_once), []
            self.press(1, 90)
            if self.random.random() < stall_rate:
                self.stall()
            tally.in_a_stall += at_once * (self.stalled_until > self.clock.now())
            self.lift(pods, milliseconds)
            self.run(SECOND + self.random.randrange(SECOND))
            self.run(self.stalled_until + 100 * MILLISECOND - self.clock.now())
            assert len(set(self.looks)) == len(self.looks)
            assert set(self.looks) <= set(pods)
            tally.counted += len(self.looks)
        return tally

    def sweep(self):
        """In milliseconds, over ten seconds of tapping."""
        began, sweeps = self.clock.now(), self.panel.hardware.sweeps
        while self.clock.now() < began + 10 * SECOND:
            self.press(1, 90)
            self.run(200 * MILLISECOND)
        return (self.clock.now() - began) / (self.panel.hardware.sweeps - sweeps) / MILLISECOND

    def _soon(self):
        return self.clock.now() + self.random.randrange(80 * MILLISECOND)

    def _any_pods(self, count):
        return self.random.sample(self.emulator.build.pod_numbers, count)

    def _lamp_of(self, position):
        return position % self.emulator.build.pods + 1

    def _is_lit(self, position):
        return min(self.emulator.lamps()[self._lamp_of(position) - 1]) == 255

    def _commit(self):
        self._hold_up(self.emulator.commit_time())

    def _hold_up(self, duration):
        """A stall lasts until the commits that queued up behind it are made too."""
        until = self.loop.hold_up(duration)
        if duration == STALL or self.loop.table.now <= self.stalled_until:
            self.stalled_until = until

    async def _scene(self, table):
        table.watch(table.health.readers, in_play=True)
        pointer = self.pointer
        with table.prompt(table.health.pods, swells=False) as prompt:
            while True:
                at = pointer.position
                table.light({self._lamp_of(at): Pattern.POINTER})
                table.draw(
                    Picker(
                        id="busy", title="Whom?", choice=pointer.item, position=at % 16, count=16
                    )
                )
                event = await table.event()
                pointer.follow(event, prompt, table.now)
                if isinstance(event, CardLook):
                    self.looks.append(event.pod)
                if isinstance(event, Tap | CardLook):
                    self._commit()
