"""gpiozero's real factories share their pins, so each story runs in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import wolftable.hardware.pi.board
from wolftable.core.errors import TableError
from wolftable.hardware.pi import open_board

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The stand-in systemctl is a script.")

PRELUDE = """
import sys
from pathlib import Path
from PIL import Image
from support.stand_ins import become_a_pi
from wolftable.hardware.drivers.hardware import Hardware
from wolftable.sim.emulator import Emulator
from wolftable.core.errors import TableError
from wolftable.hardware.pi import open_board
from wolftable.hardware.events import *
from wolftable_wiring.build import full, starter

folder = Path(sys.argv[1])

def refusal(action):
    try:
        action()
    except TableError as error:
        return str(error)
    raise AssertionError("Nothing was refused.")
"""

EVENING = """
for build, reader in ((full(), 11), (starter(), SHARED_READER)):
    emulator = Emulator(build)
    become_a_pi(emulator, folder)
    board = open_board()
    hardware = Hardware(board, build)
    emulator.put(reader, bytes.fromhex("04112233445566"))
    emulator.press(3)
    hardware.watch(Watch(frozenset([reader])))
    hardware.light([(0, 0, 255), (0, 0, 1)] + [(0, 0, 0)] * (build.pods - 2))
    hardware.draw(Image.new("1", (128, 64), 1), "white")
    while board.clock.now() < 400_000:
        board.clock.sleep_until(hardware.work())
    edge, reading = hardware.sensed()
    assert (edge.button, edge.down) == (3, True)
    assert (reading.pod, reading.uid) == (reader, "04112233445566")
    assert emulator.lamps()[0] == (0, 0, 255) and emulator.lamps()[1][2] > 0
    assert emulator.screen_pixels() == b"\\xff" * 1024
    print(type(board.pins).__name__)
    hardware.close()
    board.close()
    assert not (emulator.fields_on or any(map(any, emulator.lamps())))
    assert not any(emulator.screen_pixels())
"""


@pytest.fixture
def on_a_pi(tmp_path):
    def run(story):
        done = subprocess.run(
            [sys.executable, "-c", PRELUDE + dedent(story), str(tmp_path)],
            env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run


def test_off_a_pi_it_points_to_the_simulator(tmp_path, monkeypatch):
    monkeypatch.setattr(wolftable.hardware.pi.board, "ROOT", tmp_path)
    with pytest.raises(TableError, match=r"not a Raspberry Pi.*`wolftable simulate`"):
        open_board()


def test_both_builds_fall_back_to_rpi_gpio_on_a_pi_4(on_a_pi):
    assert on_a_pi(EVENING) == ["RPiGPIOFactory"] * 2


def test_a_package_that_is_missing_is_named_with_its_cure(on_a_pi):
    spidev, pins = on_a_pi("""
        become_a_pi(Emulator(full()), folder)
        sys.modules["spidev"] = None
        print(refusal(open_board().spi))
        sys.modules["RPi.GPIO"] = None
        print(refusal(open_board))
    """)
    assert "apt install python3-spidev" in spidev
    assert "apt install python3-lgpio" in pins


def test_a_pi_with_no_detector_feels_no_sag_and_a_refused_shutdown_is_told(on_a_pi):
    sags, refused = on_a_pi("""
        become_a_pi(Emulator(full()), folder)
        board = open_board()
        print(board.undervoltage())
        (folder / "bin/systemctl").write_text("#!/bin/sh\\nexit 1\\n")
        print(refusal(board.shut_down))
    """)
    assert sags == "False"
    assert "would not shut down" in refused
