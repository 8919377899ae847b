"""The kernel's GPIO, SPI and I2C drivers, as far as a program sees them, on an emulated table.

Each class is an open file. Its `ioctl` takes a request's number and data, and gives the data back.
"""

import errno
import struct

USED, INPUT, OUTPUT, PULL_UP = 1, 4, 8, 256
CHIP_INFO, LINE_INFO, CLAIM_LINE, GET_VALUES, SET_VALUES = 0x01, 0x05, 0x07, 0x0E, 0x0F
OUTPUT_VALUES = 2
SPI_MESSAGE, SPI_MODE, SPI_WORD, SPI_SPEED = 0, 1, 3, 4
I2C_ADDRESS, I2C_FUNCTIONS, I2C_SMBUS = 0x03, 0x05, 0x20
READ_BYTE, WRITE_BLOCK = (1, 2), (0, 8)
IS_READ = 1 << 31


def refusal(number):
    return OSError(number, errno.errorcode[number])


class File:
    def close(self):
        pass


class GpioChip(File):
    """A GPIO chip, or one line of it. `claims` holds the flags of every line that is in use.

    A line keeps its level when it is given up, so a killed program leaves an LED lit.
    """

    def __init__(self, label, header, claims):
        self._label, self._header, self._claims = label, header, claims
        self._pin = None

    def ioctl(self, request, data):
        number = request & 0xFF
        if number == GET_VALUES:
            return struct.pack("Q", self._level())
        if number == SET_VALUES:
            return self._drive(data[0] & 1)
        if number == LINE_INFO:
            [pin] = struct.unpack_from("I", data, 64)
            flags = USED if pin in self._header.busy else self._claims.get(pin, INPUT)
            return data[:72] + struct.pack("Q", flags)
        if number == CLAIM_LINE:
            return self._claim(data)
        if number == CHIP_INFO:
            return struct.pack("32s32sI", b"gpiochip", self._label.encode(), 54)
        raise refusal(errno.EINVAL)

    def close(self):
        self._claims.pop(self._pin, None)

    def _claim(self, data):
        [pin] = struct.unpack_from("I", data)
        flags, attributes, kind, levels = struct.unpack_from("QI20xI4xQ", data, 288)
        if pin in self._claims or pin in self._header.busy:
            raise refusal(errno.EBUSY)
        self._pin, self._claims[pin] = pin, flags | USED
        if flags & OUTPUT:
            self._drive(levels & 1 if attributes and kind == OUTPUT_VALUES else 0)
        else:
            self._header.release(pin, bool(flags & PULL_UP))
        return b""

    def _drive(self, level):
        if not self._claims[self._pin] & OUTPUT:
            raise refusal(errno.EPERM)
        self._header.drive(self._pin, level)
        return b""

    def _level(self):
        is_input = not self._claims[self._pin] & OUTPUT
        sensor = self._header.sensors.get(self._pin) if is_input else None
        level = sensor and sensor()
        return self._header.is_high(self._pin) if level is None else level


class SpiDevice(File):
    """One chip select of SPI0. The readers hang on the first, and nothing on the second."""

    def __init__(self, port, selects_a_reader):
        self._port, self._selects_a_reader = port, selects_a_reader
        # A Pi starts at a speed that is far too high for a reader.
        self._settings = {
            SPI_MODE: b"\0",
            SPI_WORD: b"\x08",
            SPI_SPEED: struct.pack("I", 125 * 10**6),
        }

    def ioctl(self, request, data):
        number = request & 0xFF
        if number == SPI_MESSAGE:
            return self._transfer(*struct.unpack_from("I", data), data[4:])
        if number not in self._settings:
            raise refusal(errno.EINVAL)
        if not request & IS_READ:
            self._settings[number] = data
        return self._settings[number]

    def _transfer(self, hz, data):
        assert (self._settings[SPI_MODE], self._settings[SPI_WORD]) == (b"\0", b"\x08")
        if not self._selects_a_reader:
            return bytes(self._port.overhear() for _ in data)
        self._port.max_speed_hz = hz
        return bytes(self._port.xfer2(list(data)))


class I2CDevice(File):
    def __init__(self, port):
        self._port, self._address = port, 0

    def ioctl(self, request, data):
        number = request & 0xFF
        if number == I2C_SMBUS:
            return self._transfer(*data[:3], block=data[4 : 4 + data[3]])
        if number == I2C_ADDRESS:
            [self._address] = data
            return b""
        if number == I2C_FUNCTIONS:
            return struct.pack("I", 0x0EFF0009)  # Plain I2C, and all that SMBus builds on it.
        raise refusal(errno.EINVAL)

    def _transfer(self, direction, register, kind, block):
        if (direction, kind) == READ_BYTE:
            return bytes([self._port.read_byte_data(self._address, register)])
        if (direction, kind) == WRITE_BLOCK:
            self._port.write_i2c_block_data(self._address, register, block)
            return b""
        raise refusal(errno.EOPNOTSUPP)
