"""Weighs all the evidence, so that one mistake makes one finding and not a list of its effects."""

from collections.abc import Iterator
from dataclasses import replace

from wolftable.doctor import wires
from wolftable.doctor.addresses import wires_that_hide
from wolftable.doctor.evidence import Arrivals, CheckKind, Evidence
from wolftable.doctor.findings import Finding, explain, found, name_pods, name_readers, real_pods
from wolftable.hardware.drivers.survey import STEADY_RATE
from wolftable.hardware.events import Fault, Mux, SelfTestResult, Trouble, merged
from wolftable.storage.settings import SettingsFile
from wolftable_wiring.build import READER_ADDRESS, Build
from wolftable_wiring.check import check


def diagnose(evidence: Evidence, settings: SettingsFile) -> list[Finding]:
    """What is wrong, and then the notes."""
    build = settings.settings.build
    findings = [*check_settings(settings)]
    if evidence.self_test:
        findings += _of_parts(evidence, evidence.self_test, build)
        findings += _of_answers(evidence, build)
        findings += _of_measurements(evidence.self_test, build)
    if not evidence.is_complete:
        findings.append(found(Fault.UNFINISHED))
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.is_note)


def check_settings(settings: SettingsFile) -> Iterator[Finding]:
    """The mistakes in the settings and their wiring plan, found without touching a pin."""
    for mistake in settings.mistakes:
        part = f"Settings line {mistake.line}" if mistake.line else "Settings"
        yield found(Fault.SETTINGS, part, message=mistake.detail or mistake.message)
    for each in check(settings.settings.build):
        verdict = "warns of" if each.is_warning else "refuses"
        plan = found(Fault.WIRING_PLAN, rule=each.rule, verdict=verdict, message=each.message)
        yield replace(plan, wires=each.signals, is_note=each.is_warning)


def unavailable(message: str) -> Finding:
    return found(Fault.GPIO_UNAVAILABLE, message=message)


def safe_speed(self_test: SelfTestResult) -> int | None:
    """The fastest that every reader passed, if any was tried."""
    was_tried = any(reader.fastest_hz for reader in self_test.readers)
    return self_test.spi_hz if was_tried else None


def _of_parts(evidence: Evidence, self_test: SelfTestResult, build: Build) -> Iterator[Finding]:
    sockets = wires.wrong_sockets(evidence)

    def in_place(arrivals: Arrivals) -> Arrivals:
        return {pod: numbers for pod, numbers in arrivals.items() if pod not in sockets}

    misrouted, hidden = wires.misrouted(in_place(evidence.cards), Mux.READER, build)
    faint = {reader.pod for reader in self_test.readers if reader.better_gain}
    explained = {
        Fault.READER_ABSENT: hidden,
        Fault.WEAK_ANTENNA: faint | _garbled(self_test),
        Fault.FLAKY_READS: faint,
    }
    troubles = [
        trouble
        for trouble in _troubles(evidence, self_test)
        if not explained.get(trouble.fault, set()).intersection(trouble.pods)
    ]
    stuck = [pod for each in troubles if each.fault is Fault.BUTTON_STUCK for pod in each.pods]
    for pod, socket in sockets.items():
        yield found(Fault.WRONG_SOCKET, f"Pod {pod}", [pod], pod=pod, socket=socket)
    yield from misrouted
    for trouble in merged(sorted(troubles, key=lambda t: (bool(t.boards), len(t.pods) == 1))):
        yield _with_suspects(explain(trouble, build), build)
    yield from wires.button_findings(in_place(evidence.presses), stuck, build)
    yield from wires.lamp_findings(evidence, sockets, build)
    excused = hidden | {reader.pod for reader in self_test.readers if reader.read_rate is not None}
    excused |= {reader.pod for reader in self_test.readers if reader.version is None} | faint
    if deaf := tuple(pod for pod, seen in evidence.cards.items() if not (seen or pod in excused)):
        yield found(Fault.NO_CARD, name_readers(deaf, build), deaf)


def _garbled(self_test: SelfTestResult) -> set[int]:
    """The readers that fail even at the slowest speed, so their reads say nothing of an antenna."""
    slow = (each.pods for each in self_test.troubles if each.fault is Fault.SLOW_WIRING)
    passed = {reader.pod for reader in self_test.readers if reader.fastest_hz}
    return {pod for pods in slow for pod in pods} - passed


def _troubles(evidence: Evidence, self_test: SelfTestResult) -> list[Trouble]:
    troubles = [*self_test.troubles, *evidence.troubles]
    failing = {pod for trouble in troubles for pod in trouble.pods}
    troubles += self_test.notes
    troubles += [Trouble(Fault.BUTTON_NOISE, (button,)) for button in self_test.chatter]
    troubles += [
        Trouble(Fault.FLAKY_READS, (reader.pod,))
        for reader in self_test.readers
        if 0 < (reader.read_rate or 0) < STEADY_RATE and reader.pod not in failing
    ]
    return list(dict.fromkeys(troubles))


def _with_suspects(finding: Finding, build: Build) -> Finding:
    """Adds the wires that readers share to a finding, when several fail together."""
    pods, suspects = finding.pods, tuple[str, ...]()
    if finding.fault is Fault.READER_ABSENT and len(pods) >= max(2, build.pods / 2):
        suspects = ("reader_enable", "reader_on", *READER_ADDRESS)
    elif finding.fault is Fault.READER_ABSENT and pods:
        suspects = wires_that_hide(pods, Mux.READER, build)
    elif finding.fault is Fault.LOOSE_CABLE and len(pods) > 1:
        suspects = ("reader_on", *READER_ADDRESS)
    detail = f"{finding.detail} If the cables are sound, two of the wires below may be swapped."
    return replace(finding, wires=suspects, detail=detail) if suspects else finding


def _of_answers(evidence: Evidence, build: Build) -> Iterator[Finding]:
    answers = evidence.answers
    if answers.get((CheckKind.SCREEN, 0)) is False:
        if answers.get((CheckKind.GLOW, 0)) is False:
            yield found(Fault.OLED_NO_RESET, case="dark")
        else:
            other = "ssd1309" if build.display == "sh1106" else "sh1106"
            yield found(Fault.OLED_WRONG_CHIP, other=other, display=build.display)
    if answers.get((CheckKind.SPEAKER, 0)) is False:
        yield found(Fault.SPEAKER_SILENT)
    unanswered = [question for question, answer in answers.items() if answer is None]
    parts = [ask.title() for ask, _ in unanswered if ask in (CheckKind.SCREEN, CheckKind.SPEAKER)]
    pods = real_pods(pod for _, pod in unanswered)
    if parts or pods:
        part = ", ".join(parts + [name_pods(pods, build)] * bool(pods))
        yield found(Fault.UNCHECKED, part, pods, what="these" if parts else "the lamp")


def _of_measurements(self_test: SelfTestResult, build: Build) -> Iterator[Finding]:
    for wire in self_test.idle_wires:
        yield found(Fault.NO_HARD_RESET, case="enable wire" if wire == "reader_enable" else None)
    if (hz := safe_speed(self_test)) not in (None, build.spi_hz):
        yield found(Fault.SPI_SPEED, hz=hz, now=build.spi_hz)
    if gains := {each.pod: each.better_gain for each in self_test.readers if each.better_gain}:
        part, gain = name_readers(tuple(gains), build), max(gains.values())
        yield found(Fault.WRONG_GAIN, part, gains, gain=gain, now=build.receiver_gain)
    unread = (each.pod for each in self_test.readers if each.version and each.read_rate is None)
    bare = tuple(pod for pod in unread if pod not in gains)
    if self_test.thorough and bare:
        yield found(Fault.UNCHECKED, name_readers(bare, build), bare, case="no card")
