"""The self-test: quick and quiet at every start, or thorough when asked for."""

from collections import Counter
from itertools import combinations

from wolftable.clock import MILLISECOND, Clock
from wolftable.drivers.buttons import Buttons
from wolftable.drivers.hub import SAFE_HZ, Condition, Hub
from wolftable.drivers.iso14443 import POWER_UP, Found, identify
from wolftable.drivers.lamps import LampBoards, SeatLeds
from wolftable.drivers.rc522 import NXP_VERSIONS, Miss
from wolftable.drivers.report import Report
from wolftable.drivers.screen import Screen
from wolftable.drivers.tasks import Steps, wait
from wolftable.drivers.upkeep import Upkeep
from wolftable.sensed import Checkup, Fault, ReaderCheck, Trouble
from wolftable_wiring.build import Build

SPEEDS = (SAFE_HZ, 500_000, 1_000_000)
LONG_CABLE_METRES = 1.5
PATTERN = bytes.fromhex("00ff55aa0ff033cc01fe807f6996c33c")
QUICK_ECHOES, THOROUGH_ECHOES = 4, 12
READS = 24
GOOD_READ_RATE = 0.4
"""A try is five frames with no retry, so even a sound reader may miss a few."""
NOISY = 3
JUDGED_AFRESH = (Fault.WEAK_ANTENNA, Fault.NEIGHBOUR_READ, Fault.SLOW_WIRING, Fault.LOOSE_CABLE)

Survey = dict[int, Counter[Found]]
"""What each reader found, and how often."""


class Examination:
    def __init__(
        self,
        hub: Hub,
        upkeep: Upkeep,
        buttons: Buttons,
        lamps: LampBoards | SeatLeds,
        screen: Screen,
        build: Build,
        clock: Clock,
        report: Report,
    ) -> None:
        self._hub, self._upkeep, self._build = hub, upkeep, build
        self._buttons, self._lamps, self._screen = buttons, lamps, screen
        self._clock, self._report = clock, report

    def run(self, *, thorough: bool) -> Steps[None]:
        self._lamps.inspect()
        self._screen.inspect()
        findings: list[Trouble] = []
        if thorough:
            self._buttons.listening_closely = True
            readers = yield from self._examine_thoroughly(findings)
            self._buttons.listening_closely = False
        else:
            readers = yield from self._examine_quickly()
        while not (self._lamps.settled and self._screen.settled and self._buttons.settled):
            yield self._clock.now() + 5 * MILLISECOND
        troubles = dict.fromkeys([*self._report.troubles, *findings])
        self._report.sensed.append(
            Checkup(
                thorough,
                tuple(troubles),
                tuple(self._notes(readers)),
                tuple(readers),
                self._hub.speed,
                self._screen.address,
                tuple(sorted(self._buttons.flickers.items())),
            )
        )

    def _notes(self, readers: list[ReaderCheck]) -> list[Trouble]:
        clones = [
            Trouble(Fault.CLONE_VERSION, (reader.pod,), f"{reader.version:#04x}")
            for reader in readers
            if reader.version not in (None, *NXP_VERSIONS)
        ]
        flickers = sorted(self._buttons.flickers.items())
        return clones + [Trouble(Fault.BUTTON_NOISE, (b,)) for b, n in flickers if n >= NOISY]

    def _examine_quickly(self) -> Steps[list[ReaderCheck]]:
        hub = self._hub
        sound = yield from self._call_the_roll()
        for pod in sound:
            passed = yield from self._echoes(pod, QUICK_ECHOES)
            if not passed and hub.speed > SAFE_HZ:
                hub.speed = SAFE_HZ
                passed = yield from self._echoes(pod, QUICK_ECHOES)
            if not passed:
                self._report.flag(Trouble(Fault.SLOW_WIRING, (pod,)))
        return [ReaderCheck(pod, self._version(pod, sound)) for pod in sorted(hub.pods)]

    def _examine_thoroughly(self, findings: list[Trouble]) -> Steps[list[ReaderCheck]]:
        hub = self._hub
        hub.speed = SAFE_HZ
        sound = yield from self._call_the_roll()
        before = yield from self._survey(sound, reads=3)
        fastest = yield from self._find_speeds(sound)
        yield from hub.hard_reset()  # It cures a lock-up, and whatever too high a speed did.
        sound = yield from self._call_the_roll()
        after = yield from self._survey(sound, READS)
        hub.speed = min((hz or SAFE_HZ for hz in fastest.values()), default=SAFE_HZ)

        findings += _judge_cards(before, after)
        findings += self._judge_wires(fastest)
        for trouble in [t for t in self._report.troubles if t.fault in JUDGED_AFRESH]:
            self._report.flag(trouble, trouble in findings)
        return [
            ReaderCheck(pod, self._version(pod, sound), fastest.get(pod), *_card(after.get(pod)))
            for pod in sorted(hub.pods)
        ]

    def _version(self, pod: int, sound: list[int]) -> int | None:
        return self._hub.version(pod) if pod in sound else None

    def _call_the_roll(self) -> Steps[list[int]]:
        """Gives the readers that are sound, after one try at mending the rest."""
        hub, upkeep, sound = self._hub, self._upkeep, []
        for pod in hub.pods:
            upkeep.prepare(pod)
            if (condition := hub.check(pod)) is Condition.BLANK:
                upkeep.treat(pod, condition, dead=False)
            yield self._clock.now()
        if upkeep.ailing:
            yield from wait(self._clock, 50 * MILLISECOND)
        yield from hub.roll_call()
        for pod in hub.pods:
            upkeep.prepare(pod)
            if (condition := hub.check(pod)) is Condition.SOUND:
                upkeep.discharge(pod)
                sound.append(pod)
            yield self._clock.now()
        for pod in sorted(set(hub.pods) - set(sound)):
            upkeep.treat(pod, hub.check(pod), dead=True)
            yield self._clock.now()
        return sound

    def _echoes(self, pod: int, times: int) -> Steps[bool]:
        for _ in range(times):
            if not self._hub.select(pod).echoes(PATTERN):
                return self._hub.check(pod) in (
                    Condition.SILENT,
                    Condition.BLANK,
                )  # No fault of speed.
            yield self._clock.now()
        return True

    def _find_speeds(self, pods: list[int]) -> Steps[dict[int, int | None]]:
        speeds = SPEEDS[:1] if self._build.cable_metres > LONG_CABLE_METRES else SPEEDS
        fastest: dict[int, int | None] = dict.fromkeys(pods)
        for pod in pods:
            for hz in speeds:
                self._hub.speed = hz
                if not (yield from self._echoes(pod, THOROUGH_ECHOES)):
                    break
                fastest[pod] = hz
        self._hub.speed = SAFE_HZ
        return fastest

    def _survey(self, pods: list[int], reads: int) -> Steps[Survey]:
        """Reads each pod alone, in rounds, so that a fault that comes and goes has time to."""
        hub, upkeep = self._hub, self._upkeep
        survey: Survey = {pod: Counter() for pod in pods}
        rests_until = dict.fromkeys(pods, 0)
        for pod in pods * reads:
            yield from wait(self._clock, rests_until[pod] - self._clock.now())
            upkeep.prepare(pod)
            hub.field_on(pod)
            yield from wait(self._clock, POWER_UP)
            found = yield from identify(hub.chip, None, calls=1, attempts=1)
            hub.field_off(pod)
            if (condition := hub.check(pod)) is Condition.SOUND:
                upkeep.discharge(pod)
                survey[pod][found] += 1
                rests_until[pod] = self._clock.now() + POWER_UP
            else:
                rests_until[pod] = upkeep.treat(pod, condition, dead=False)
        return survey

    def _judge_wires(self, fastest: dict[int, int | None]) -> list[Trouble]:
        now = self._clock.now()
        needed = SAFE_HZ if self._build.cable_metres > LONG_CABLE_METRES else self._build.spi_hz
        slow = [pod for pod, hz in fastest.items() if (hz or 0) < min(needed, SPEEDS[-1])]
        loose = [pod for pod, blackouts in self._upkeep.blackouts.items() if blackouts.lately(now)]
        return [
            *(Trouble(Fault.SLOW_WIRING, (pod,)) for pod in sorted(slow)),
            *(Trouble(Fault.LOOSE_CABLE, (pod,)) for pod in sorted(loose)),
        ]


def _uids(finds: Counter[Found]) -> Counter[bytes]:
    return Counter({found: times for found, times in finds.items() if isinstance(found, bytes)})


def _card(finds: Counter[Found] | None) -> tuple[str | None, float | None]:
    """The UID and the read rate."""
    if not finds or finds[Miss.SILENCE] == finds.total():
        return None, None
    for uid, times in _uids(finds).most_common(1):
        return uid.hex(), times / finds.total()
    return None, 0.0


def _judge_cards(before: Survey, after: Survey) -> list[Trouble]:
    pods = sorted(after)
    pairs = [(a, b) for a, b in combinations(pods, 2) if _uids(after[a]) & _uids(after[b])]
    troubles = [Trouble(Fault.NEIGHBOUR_READ, pair) for pair in pairs]
    for pod in pods:
        finds, (_, rate) = after[pod], _card(after[pod])
        if rate is None or finds[Miss.STRANGER] or any(pod in pair for pair in pairs):
            continue
        if finds[Miss.COLLISION] > finds.total() / 2:
            troubles.append(Trouble(Fault.STACKED_CARDS, (pod,)))
        elif rate < GOOD_READ_RATE:
            troubles.append(Trouble(Fault.WEAK_ANTENNA, (pod,)))
        elif rate > 0.9 and set(before.get(pod, ())) == {Miss.SILENCE}:
            troubles.append(Trouble(Fault.READER_LOCKUP, (pod,)))
    return troubles
