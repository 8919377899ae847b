"""A Raspberry Pi's files in a folder, with its devices served from an emulator to shim.c."""

import errno
import selectors
import socket
import struct
from contextlib import suppress
from functools import partial

from real_path.devices import GpioChip, I2CDevice, SpiDevice, refusal
from wolftable.sim.emulator.header import Header
from wolftable_wiring.build import LAMP_BUS, SCREEN_BUS

_OTHERS = [f"gpio-brcmstb@107d5{at}" for at in ("08500", "08520", "17c00", "17c20")]
PI_4 = "4 Model B", "bcm2711", 0xC03114
PI_5 = "5 Model B", "bcm2712", 0xC04170
LAYOUTS = {
    0: (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}),
    4: (PI_5, dict(enumerate([*_OTHERS, "pinctrl-rp1"]))),
    15: (PI_5, dict(enumerate([*_OTHERS, "pinctrl-rp1"], start=11))),
}
"""A model and its GPIO chips' labels, by the number that the header's chip has."""

VOLTAGE_ALARM = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
_OPEN = 0


class Kernel:
    """Answers a program's calls on its device files, whenever `serve` is called."""

    def __init__(self, root, emulator, header_chip):
        self.root = root
        self.forbidden = set()
        """The names of the devices that this user may not open."""
        self._selector = selectors.DefaultSelector()
        self._files = {}
        model, labels = LAYOUTS[header_chip]
        self._describe(*model)
        for chip, label in labels.items():
            header = emulator.header if chip == header_chip else Header({})
            self._add(f"gpiochip{chip}", partial(GpioChip, label, header, {}))
        board = emulator.connect()
        for select in (0, 1):
            self._add(f"spidev0.{select}", partial(SpiDevice, board.spi(), select == 0))
        for bus in (SCREEN_BUS, LAMP_BUS) if emulator.build.kind == "full" else (SCREEN_BUS,):
            self._add(f"i2c-{bus}", partial(I2CDevice, board.i2c(bus)))

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def serve(self, seconds):
        """Answers the calls that are waiting, or that come first within that time."""
        for key, _ in self._selector.select(seconds):
            key.data()

    def close_files(self):
        """Does what follows a program's death. Calls that it had begun are dropped."""
        for connection in list(self._files):
            self._hang_up(connection)

    def close(self):
        for key in self._selector.get_map().values():
            key.fileobj.close()
        self._selector.close()

    def _describe(self, model, chip, revision):
        self.write("proc/device-tree/model", f"Raspberry Pi {model}\0")
        name = model.lower().replace(" ", "-")
        self.write("proc/device-tree/compatible", f"raspberrypi,{name}\0brcm,{chip}\0")
        self.write("proc/device-tree/system/linux,revision", revision.to_bytes(4))
        self.write("sys/class/hwmon/hwmon0/name", "cpu_thermal\n")
        self.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        self.write(VOLTAGE_ALARM, "0\n")
        (self.root / "dev").mkdir()

    def _add(self, name, open_file):
        device = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        device.bind(str(self.root / "dev" / name))
        device.listen()
        self._watch(device, self._accept, name, open_file)

    def _watch(self, connection, handle, *more):
        self._selector.register(
            connection, selectors.EVENT_READ, partial(handle, connection, *more)
        )

    def _accept(self, device, name, open_file):
        connection, _ = device.accept()
        self._files[connection] = open_file()
        self._watch(connection, self._answer, name)

    def _answer(self, connection, name):
        with suppress(ConnectionError):
            if message := connection.recv(8192):
                connection.send(self._reply(self._files[connection], name, message))
                return
        self._hang_up(connection)

    def _reply(self, file, name, message):
        [request] = struct.unpack_from("I", message)
        try:
            if name in self.forbidden:
                raise refusal(errno.EACCES)
            return bytes(4) + (b"" if request == _OPEN else file.ioctl(request, message[4:]))
        except OSError as error:
            return struct.pack("i", error.errno)

    def _hang_up(self, connection):
        self._selector.unregister(connection)
        self._files.pop(connection).close()
        connection.close()
