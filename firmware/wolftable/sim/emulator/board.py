"""The `Board` that a program gets on an emulated table. Once disconnected, it reaches nothing."""

from collections.abc import Callable, Sequence

from wolftable.core.errors import TableError
from wolftable.hardware.board import SoundCard, SoundSource
from wolftable.sim.emulator.audio import Stream
from wolftable.sim.emulator.i2c import BLOCK_LIMIT, I2CWires
from wolftable.sim.emulator.machine import Machine
from wolftable.sim.emulator.pins import WiredFactory
from wolftable.sim.emulator.readers import Reader
from wolftable.sim.emulator.traffic import Bus, Transfer
from wolftable_wiring.build import LAMP_BUS, SCREEN_BUS

SPI_PINS = {"sck": 11, "mosi": 10, "miso": 9, "cs": 8}
SCREEN_BUS_PINS = (2, 3)


class EmulatedBoard:
    def __init__(self, machine: Machine) -> None:
        self.connected = True
        self.clock = machine.clock
        self.pins = WiredFactory(machine.header)
        self.audio = AudioPort(self, machine)
        self._machine = machine
        self._spi = SpiPort(self, machine)

    def spi(self) -> "SpiPort":
        self._require("/dev/spidev0.0", "dtparam=spi=on")
        return self._spi

    def i2c(self, number: int) -> "I2CPort":
        if number == SCREEN_BUS:
            self._require(f"/dev/i2c-{number}", "dtparam=i2c_arm=on")
            return I2CPort(self, self._machine, "screen")
        exists = number == LAMP_BUS and self._machine.build.kind == "full"
        self._require(f"/dev/i2c-{number}", f"dtoverlay=i2c-gpio,bus={number}", exists)
        return I2CPort(self, self._machine, "lamps")

    def undervoltage(self) -> bool:
        return self._machine.undervoltage

    def shut_down(self) -> None:
        if self.connected:
            self._machine.halted = True

    def close(self) -> None:
        self.pins.close()
        self.disconnect()

    def disconnect(self) -> None:
        if self.connected:
            self.connected = False
            self.pins.disconnect()
            self._machine.audio.stop()

    def _require(self, device: str, line: str, exists: bool = True) -> None:
        if not exists or device in self._machine.missing_devices:
            raise TableError(
                f"{device} is missing. Add {line} to /boot/firmware/config.txt and restart."
            )


class SpiPort:
    def __init__(self, board: EmulatedBoard, machine: Machine) -> None:
        self.max_speed_hz = machine.build.spi_hz
        self._board = board
        self._machine = machine
        self._mux = machine.reader_mux
        self._totals = machine.traffic["spi"]
        self._misplaced = {signal for signal, _ in SPI_PINS.items() - machine.build.pins.items()}

    def xfer2(self, data: list[int], /) -> list[int]:
        """Like spidev, writes the reply over the list that it is given."""
        machine, length, hz = self._machine, len(data), self.max_speed_hz
        cost = machine.host.spi_transfer(length, hz)
        if not self._board.connected:
            machine.timeline.spend(cost)
            return [0] * length
        if machine.cuts:
            machine.check_power()
        reader = self._mux.selected()
        now = machine.timeline.spend(cost)
        totals = self._totals
        totals.transfers += 1
        totals.bytes += length
        if self._mux.passed_through:
            self._reach_those_passed(reader, data, now)
        if machine.listener is not None:
            sent, target = bytes(data), None if reader is None else reader.number
            self._carry(reader, data, now)
            machine.listener(Transfer(now, "spi", target, sent, bytes(data)))
        elif reader is None or self._misplaced:
            self._carry(reader, data, now)
        else:
            reader.transfer(data, hz, now)
        return data

    def overhear(self) -> int:
        machine = self._machine
        machine.timeline.spend(machine.host.spi_transfer(1, self.max_speed_hz))
        is_high = self._board.connected and machine.header.sensors[machine.build.pins["miso"]]()
        return 0xFF if is_high and "miso" not in self._misplaced else 0

    def _reach_those_passed(self, reader: Reader | None, data: list[int], now: int) -> None:
        """The worst case: a reader that was selected on the way takes the next transfer too."""
        for other in dict.fromkeys(self._mux.passed_through):
            if other is not reader:
                self._carry(other, data.copy(), now)
        self._mux.passed_through.clear()

    def _carry(self, reader: Reader | None, data: list[int], now: int) -> None:
        if reader is not None and self._misplaced <= {"miso"}:
            reader.transfer(data, self.max_speed_hz, now)
        else:
            data[:] = [0xFF if reader is not None and reader.holds_miso else 0] * len(data)
        if "miso" in self._misplaced:
            data[:] = [0] * len(data)


class I2CPort:
    def __init__(self, board: EmulatedBoard, machine: Machine, bus: Bus) -> None:
        self._board = board
        self._machine = machine
        self._bus = bus
        pins = machine.build.pins
        self._wires: I2CWires = machine.screen_bus if bus == "screen" else machine.lamp_bus
        if bus == "screen":
            self._pins, self._wired_to = SCREEN_BUS_PINS, (pins["oled_sda"], pins["oled_scl"])
        else:
            self._pins, self._wired_to = (
                machine.lamp_bus_pins,
                (pins["lamp_sda"], pins["lamp_scl"]),
            )

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None:
        if len(data) > BLOCK_LIMIT:
            raise ValueError(f"Data length cannot exceed {BLOCK_LIMIT} bytes")
        block = bytes(data)
        self._transfer(
            address, register, block, lambda: self._wires.write(address, register, block)
        )

    def read_byte_data(self, address: int, register: int, /) -> int:
        value = self._transfer(address, register, b"", lambda: self._wires.read(address, register))
        return value or 0

    def _transfer(
        self, address: int, register: int, block: bytes, carry: Callable[[], int | None]
    ) -> int | None:
        if not self._board.connected:
            return None
        machine, wires = self._machine, self._wires
        machine.check_power()
        machine.timeline.spend(machine.host.i2c_call)
        value, failed, clocked = None, True, wires.bytes_clocked
        try:
            self._check_wiring()
            value, failed = carry(), False
        finally:
            totals = machine.traffic[self._bus]
            totals.transfers += 1
            totals.bytes += wires.bytes_clocked - clocked
            if machine.listener is not None:
                sent, received = bytes([register]) + block, b"" if value is None else bytes([value])
                now = machine.clock.now()
                machine.listener(Transfer(now, self._bus, address, sent, received, failed))
        return value

    def _check_wiring(self) -> None:
        if self._bus == "lamps":  # Its only pull-ups are on the lamp boards.
            powered = any(board.present for board in self._machine.lamp_boards.values())
            if not powered or self._pins[1] not in self._wired_to:
                raise self._wires.stall()
        if self._wired_to != self._pins:
            raise self._wires.go_unanswered()


class AudioPort:
    def __init__(self, board: EmulatedBoard, machine: Machine) -> None:
        self._board = board
        self._audio = machine.audio

    def cards(self) -> list[SoundCard]:
        return self._audio.cards()

    def open(self, card: SoundCard, source: SoundSource) -> Stream:
        if self._board.connected:
            return self._audio.open(card, source)
        return Stream(self._audio, card, source)
