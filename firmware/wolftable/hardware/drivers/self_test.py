"""The self-test: quick and quiet at every start, or thorough when asked for."""

from dataclasses import dataclass

from wolftable.core.clock import MILLISECOND, SECOND, Clock
from wolftable.hardware.board import Audio
from wolftable.hardware.drivers.buttons import Buttons
from wolftable.hardware.drivers.event_queue import EventQueue
from wolftable.hardware.drivers.gains import GainSearch
from wolftable.hardware.drivers.lamps import LampBoards, SeatLeds
from wolftable.hardware.drivers.readers.hub import ChipStatus, ReaderHub
from wolftable.hardware.drivers.readers.iso14443 import POWER_UP, WAKE_UP, Found, identify
from wolftable.hardware.drivers.readers.rc522 import NXP_VERSIONS, START_UP, Miss
from wolftable.hardware.drivers.readers.recovery import ReaderRecovery
from wolftable.hardware.drivers.screen import Screen
from wolftable.hardware.drivers.speaker import is_out_of_order
from wolftable.hardware.drivers.survey import (
    FIRST_READS,
    READS,
    Finds,
    Survey,
    judge_cables,
    judge_cards,
)
from wolftable.hardware.drivers.tasks import Steps, wait
from wolftable.hardware.events import Fault, Light, ReaderCheck, SelfTestResult, Trouble
from wolftable_wiring.build import FASTEST_HZ, LONG_METRES, SAFE_HZ, Build

SPEEDS = (SAFE_HZ, 500_000, FASTEST_HZ)
PATTERN = bytes.fromhex("00ff55aa0ff033cc01fe807f6996c33c")
QUICK_ECHOES, THOROUGH_ECHOES = 4, 12
ROUND = 300 * MILLISECOND
"""The time from one round of reads to the next, so that an intermittent fault can show."""
SHORT_UID = 4
HELD_THROUGHOUT = 8 * SECOND
JUDGED_AFRESH = (Fault.WEAK_ANTENNA, Fault.NEIGHBOUR_READ, Fault.SLOW_WIRING, Fault.LOOSE_CABLE)


@dataclass
class SelfTest:
    """Tests every part that can be tested with nobody's help, and reports a `SelfTestResult`."""

    hub: ReaderHub
    recovery: ReaderRecovery
    buttons: Buttons
    lamps: LampBoards | SeatLeds
    screen: Screen
    audio: Audio
    build: Build
    clock: Clock
    events: EventQueue

    def quick(self) -> Steps[None]:
        hub = self.hub
        for trouble in [t for t in self.events.troubles if t.fault is Fault.NEIGHBOUR_READ]:
            self.events.flag(trouble, present=False)  # The pods may have been moved apart.
        self.events.transient.clear()
        working = yield from self._begin()
        garbled = yield from self._garbled_among(working)
        if garbled:  # A garbled write may have gone to any register.
            hub.speed = min(hub.speed, SAFE_HZ)
            yield from hub.start()
        for pod in (yield from self._garbled_among(garbled)):
            self.events.flag(Trouble(Fault.SLOW_WIRING, (pod,)))
        readers = [
            ReaderCheck(pod, hub.version(pod) if pod in working else None) for pod in hub.pods
        ]
        yield from self._end(readers, [], [], thorough=False)

    def thorough(self, sweep: int | None) -> Steps[None]:
        """`sweep` is the time of the last sweep, to be handed on with the result."""
        hub, buttons = self.hub, self.buttons
        buttons.listening_closely, flickers = True, buttons.flickers.copy()
        hub.speed = SAFE_HZ
        yield from self._begin()
        before = yield from self._survey(FIRST_READS, round_time=0)
        yield from hub.hard_reset()  # A card that shows only after this reveals a lock-up.
        after = yield from self._survey(READS, ROUND)
        quirks = yield from self._quirks(after)
        search = GainSearch(hub, self.clock, self._read_alone, self.build.receiver_gain)
        gains = yield from search.better_gains(after)
        fastest = yield from self._find_speeds([pod for pod in hub.pods if after[pod].tries])
        yield from hub.start()  # Too high a speed may have written to any register.
        hub.speed = min((hz or SAFE_HZ for hz in fastest.values()), default=SAFE_HZ)
        buttons.listening_closely = False
        buttons.jam_those_down_for(HELD_THROUGHOUT)

        too_slow, slowish = self._judge_speeds(fastest)
        findings = judge_cards(before, after) + judge_cables(before, after) + too_slow
        # A weak antenna can miss every try, so silence does not clear it.
        unread = [Trouble(Fault.WEAK_ANTENNA, (pod,)) for pod in after if not after[pod].uids]
        for trouble in [t for t in self.events.troubles if t.fault in JUDGED_AFRESH]:
            self.events.flag(trouble, trouble in findings + unread)
        findings += sorted(self.events.transient, key=lambda trouble: trouble.pods)
        self.events.transient.clear()
        noisy = [Trouble(Fault.BUTTON_NOISE, (b,)) for b in sorted(buttons.flickers - flickers)]
        readers = [
            ReaderCheck(pod, hub.version(pod), fastest[pod], finds.read_rate, gains.get(pod))
            if finds.tries
            else ReaderCheck(pod, None)
            for pod, finds in after.items()
        ]
        yield from self._end(
            readers, findings, slowish + noisy + quirks, thorough=True, sweep=sweep
        )

    def _begin(self) -> Steps[list[int]]:
        """Gives the readers that work, after one try at mending the rest."""
        hub, recovery = self.hub, self.recovery
        self.lamps.inspect()
        self.screen.inspect()
        for pod in hub.pods:
            if (status := hub.check(pod)) is not ChipStatus.OK:
                recovery.handle_failure(pod, status, dead=False)
            yield self.clock.now()
        yield from wait(self.clock, START_UP)
        yield from hub.verify_addresses()
        for pod in sorted(recovery.failing | hub.ambiguous):
            recovery.prepare(pod)
            if (status := hub.check(pod)) is ChipStatus.OK:
                recovery.note_recovery(pod)
            else:
                recovery.handle_failure(pod, status, dead=True)
            yield self.clock.now()
        return [pod for pod in hub.pods if pod not in recovery.failing]

    def _end(
        self,
        readers: list[ReaderCheck],
        findings: list[Trouble],
        notes: list[Trouble],
        *,
        thorough: bool,
        sweep: int | None = None,
    ) -> Steps[None]:
        while not (self.lamps.settled and self.screen.settled and self.buttons.settled):
            yield self.clock.now() + 5 * MILLISECOND
        readers = sorted(readers, key=lambda reader: reader.pod)
        clones = [
            Trouble(Fault.CLONE_VERSION, (reader.pod,), version=reader.version)
            for reader in readers
            if reader.version not in (None, *NXP_VERSIONS)
        ]
        notes += self._blanking() if thorough else []
        if is_out_of_order(self.audio.cards()):
            notes.append(Trouble(Fault.AUDIO_CARD_MOVES))
        self_test = SelfTestResult(
            thorough,
            troubles=tuple(dict.fromkeys(self.events.troubles + findings)),
            notes=tuple(clones + notes),
            readers=tuple(readers),
            spi_hz=self.hub.speed,
            chatter=tuple(sorted(self.buttons.flickers)),
            idle_wires=self.hub.idle_wires if thorough else (),
            sweep=sweep,
        )
        self.events.sensed.append(self_test)

    def _blanking(self) -> list[Trouble]:
        """Notes on the wires that darken the lamps and the screen."""
        notes = [] if self.lamps.can_blank else [Trouble(Fault.NO_BLANKING, light=Light.LAMPS)]
        if self.screen.has_reset_pin:
            notes.append(Trouble(Fault.OLED_NO_RESET))
        elif not self.screen.is_lost:
            notes.append(Trouble(Fault.NO_BLANKING, light=Light.SCREEN))
        return notes

    def _quirks(self, survey: Survey) -> Steps[list[Trouble]]:
        """What readers and cards do that is harmless here, but trips up simpler programs."""
        quirks = []
        for pod, finds in sorted(survey.items()):
            if finds.tries and self.hub.holds_miso(pod):
                quirks.append(Trouble(Fault.MISO_HELD, (pod,)))
            if any(len(uid) > SHORT_UID for uid in finds.uids):
                quirks.append(Trouble(Fault.LONG_UID, (pod,)))
            if finds.uids and (yield from self._answers_every_other_call(pod)):
                quirks.append(Trouble(Fault.RESTING_CARD, (pod,)))
        return quirks

    def _answers_every_other_call(self, pod: int) -> Steps[bool]:
        self.hub.field_on(pod)
        yield from wait(self.clock, POWER_UP)
        answered = []
        for _ in range(4):
            answered.append((yield from self.hub.chip.exchange(WAKE_UP)) is not Miss.SILENCE)
        self.hub.field_off(pod)
        return answered == [True, False, True, False]

    def _garbled_among(self, pods: list[int]) -> Steps[list[int]]:
        garbled = []
        for pod in pods:
            if not (yield from self._echoes(pod, QUICK_ECHOES)):
                garbled.append(pod)
        return garbled

    def _echoes(self, pod: int, times: int) -> Steps[bool]:
        """Whether a pattern comes back intact. A reader that loses power meanwhile passes."""
        for _ in range(times):
            if not self.hub.select(pod).echoes(PATTERN):
                speed, self.hub.speed = self.hub.speed, min(self.hub.speed, SAFE_HZ)
                status, self.hub.speed = self.hub.check(pod), speed
                return status is ChipStatus.SILENT
            yield self.clock.now()
        return True

    def _find_speeds(self, pods: list[int]) -> Steps[dict[int, int | None]]:
        """Tests with the field on, since that loads the supply and can disturb the clock."""
        fastest: dict[int, int | None] = dict.fromkeys(sorted(pods))
        for pod in pods:
            self.hub.field_on(pod)
            for hz in self._speeds:
                self.hub.speed = hz
                if not (yield from self._echoes(pod, THOROUGH_ECHOES)):
                    break
                fastest[pod] = hz
            self.hub.speed = SAFE_HZ
            self.hub.field_off(pod, for_certain=True)
        return fastest

    @property
    def _speeds(self) -> tuple[int, ...]:
        return SPEEDS[:1] if self.build.cable_metres > LONG_METRES else SPEEDS

    def _judge_speeds(self, fastest: dict[int, int | None]) -> tuple[list[Trouble], list[Trouble]]:
        """Pods that fail at the speed in the settings, and pods that only hold the others back."""
        needed = max(hz for hz in self._speeds if hz <= max(self.build.spi_hz, SAFE_HZ))
        speeds = {Trouble(Fault.SLOW_WIRING, (pod,)): hz or 0 for pod, hz in fastest.items()}
        return (
            [trouble for trouble, hz in speeds.items() if hz < needed],
            [trouble for trouble, hz in speeds.items() if needed <= hz < self._speeds[-1]],
        )

    def _survey(self, reads: int, round_time: int) -> Steps[Survey]:
        survey = {pod: Finds() for pod in self.hub.pods}
        for _ in range(reads):
            next_round = self.clock.now() + round_time
            for pod, finds in survey.items():
                finds[(yield from self._read_alone(pod))] += 1
                yield self.clock.now()
            yield from wait(self.clock, max(next_round - self.clock.now(), START_UP))
        return survey

    def _read_alone(self, pod: int) -> Steps[Found | ChipStatus]:
        hub, recovery = self.hub, self.recovery
        recovery.prepare(pod)
        if (status := hub.check(pod)) is ChipStatus.OK:
            hub.field_on(pod)
            yield from wait(self.clock, POWER_UP)
            found = yield from identify(hub.chip, None, calls=1, attempts=1)
            hub.field_off(pod)
            if (status := hub.check(pod)) is ChipStatus.OK:
                recovery.note_recovery(pod)
                return found
        recovery.handle_failure(pod, status, dead=False)
        return status
