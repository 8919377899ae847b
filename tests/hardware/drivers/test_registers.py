import subprocess
import sys

from wolftable.hardware.drivers.readers.iso14443 import crc_a

READ_A_CARD = """
import sys, zlib
if sys.argv[1] == "without":
    sys.modules["mfrc522"] = None
from wolftable.hardware.drivers.readers.rc522 import Rc522
from wolftable.hardware.drivers.hardware import Hardware
from wolftable.sim.emulator import Emulator
from wolftable.hardware.events import Watch
from wolftable_wiring.build import full

assert not {"RPi", "RPi.GPIO", "smbus2"} & sys.modules.keys()
assert "spidev" not in sys.modules or sys.modules["spidev"].SpiDev  # luma imports a real one.
emulator, sent = Emulator(full(2)), []
emulator.listener = lambda transfer: transfer.bus == "spi" and sent.append(transfer.sent)
emulator.put(2, bytes.fromhex("04112233445566"))
hardware = Hardware(emulator.connect(), emulator.build)
hardware.watch(Watch(frozenset([2])))
while not (sensed := hardware.sensed()):
    emulator.clock.sleep_until(hardware.work())
print(Rc522.__base__.__name__, sensed[0].uid, *(data.hex() for data in sent))
"""


def test_the_mfrc522_package_and_our_own_lines_send_the_same_bytes():
    packaged, own = (
        subprocess.check_output([sys.executable, "-c", READ_A_CARD, package], text=True).split()
        for package in ("with", "without")
    )
    assert packaged[:2] == ["MFRC522", "04112233445566"]
    assert own[0] == "OwnRegisters"
    assert own[1:] == packaged[1:]


def test_the_checksum_matches_the_standards_examples():
    assert crc_a(b"\x00\x00") == b"\xa0\x1e"
    assert crc_a(b"\x12\x34") == b"\x26\xcf"
