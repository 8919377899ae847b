from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from wolftable.core.clock import SECOND
from wolftable.hardware.drivers.hardware import Hardware
from wolftable.hardware.events import Edge, Reading, SelfTestResult, Trouble, Watch
from wolftable.sim.emulator import Emulator
from wolftable_wiring.build import USUAL


class DriverBench:
    """The drivers on an emulated table, with a plain loop to run them."""

    def __init__(self, pods=16, *, kind="full", seed=0, before=None, host=None, **settings):
        self.build = replace(USUAL[kind](pods), **settings)
        self.emulator = Emulator(self.build, seed, host=host)
        self.clock = self.emulator.clock
        if before:
            before(self.emulator)
        self.hardware = Hardware(self.emulator.connect(), self.build)
        self.log = []

    @staticmethod
    def uid(number):
        """Stickers from one roll, which differ only in their last byte."""
        return bytes([0x04, 0xA1, 0xB2, 0xC3, 0xD4, 0xE5, number])

    @staticmethod
    def picture(*boxes):
        image = Image.new("1", (128, 64))
        for box in boxes:
            ImageDraw.Draw(image).rectangle(box, fill=1)
        return image

    def run(self, seconds, until=lambda: False):
        """Gives the seconds that it took."""
        clock, hardware, began = self.clock, self.hardware, self.clock.now()
        end = began + round(seconds * SECOND)
        while clock.now() < end:
            deadline = hardware.work()
            self.log += hardware.sensed()
            if until():
                break
            clock.sleep_until(min(deadline, end))
        return (clock.now() - began) / SECOND

    def watch(self, *pods, patience=None):
        self.hardware.watch(Watch(frozenset(pods), patience and round(patience * SECOND)))

    def deal(self, *pods, patience=None, also_watch=()):
        """Lays a card on each pod, and goes on until the first readings are over."""
        pods = pods or self.build.pod_numbers
        for pod in pods:
            self.emulator.put(pod, self.uid(pod))
        self.watch(*pods, *also_watch, patience=patience)
        wanted = {*pods, *also_watch}
        self.run(3, until=lambda: {reading.pod for reading in self.readings()} >= wanted)
        self.log = [sensed for sensed in self.log if isinstance(sensed, Trouble)]
        return self

    def tap(self, *buttons, seconds=0.05):
        for button in buttons:
            self.emulator.press(button)
        self.run(seconds)
        for button in buttons:
            self.emulator.release(button)
        self.run(0.06)

    def run_self_test(self, thorough=False):
        self.hardware.run_self_test(thorough)
        self.run(30, until=lambda: self.log and isinstance(self.log[-1], SelfTestResult))
        return self.log.pop()

    def readings(self, pod=None):
        return [s for s in self.log if isinstance(s, Reading) and pod in (None, s.pod)]

    def states(self, pod=None):
        return [reading.state.name for reading in self.readings(pod)]

    def edges(self):
        return [(s.button, s.down) for s in self.log if isinstance(s, Edge)]

    def troubles(self):
        return [s for s in self.log if isinstance(s, Trouble)]


@pytest.fixture
def bench():
    return DriverBench
