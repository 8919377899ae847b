"""Weighs all the evidence, so that one mistake makes one finding and not a list of its effects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wolftable.doctor import wires
from wolftable.doctor.cures import explain
from wolftable.doctor.evidence import Arrivals, CheckKind, Evidence
from wolftable.doctor.findings import Finding, name_pods, name_readers, real_pods
from wolftable.hardware.events import Fault, SelfTestResult, Trouble
from wolftable.storage.settings import SettingsFile
from wolftable_wiring.build import READER_ADDRESS, Build
from wolftable_wiring.check import check

STEADY_RATE = 0.95
_UNFINISHED = Finding("unfinished", "The check", "It was stopped early.", "Run it again.")
_UNHEEDED = {
    "reader_on": Finding(
        "no-hard-reset",
        "READER_ON",
        "It does not switch readers off.",
        "Check its wire.",
        "They kept their settings while it was low, so one that locks up could not be revived. "
        "It may be swapped with the screen's RES, which is also high while the table runs.",
        wires=("reader_on", "oled_reset"),
    ),
    "reader_enable": Finding(
        "no-hard-reset",
        "Reader mux EN",
        "It does not disconnect pods.",
        "Check its wire.",
        "A reader answered while it was high, so the SPI pins would feed the readers in a reset.",
        wires=("reader_enable",),
    ),
}
_DARK_SCREEN = Finding(
    Fault.OLED_NO_RESET,
    "Screen",
    "It answers, but stays dark.",
    "Wire its RES pin.",
    "A module with that pin needs a pulse on it. One with none may need another display setting.",
    wires=("oled_reset",),
)
_SILENT_SPEAKER = Finding(
    "speaker-silent",
    "Speaker",
    "It was not heard.",
    "Turn it up, and the volume too.",
    "Look in `alsamixer` as well, and see that the speaker setting names the right card.",
)


def diagnose(evidence: Evidence, settings: SettingsFile) -> list[Finding]:
    """What is wrong, and then the notes."""
    build = settings.settings.build
    findings = [*check_settings(settings)]
    if evidence.self_test:
        findings += _of_parts(evidence, evidence.self_test, build)
        findings += _of_answers(evidence, build)
        findings += _of_measurements(evidence.self_test, build)
    if not evidence.is_complete:
        findings.append(_UNFINISHED)
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.is_note)


def check_settings(settings: SettingsFile) -> Iterator[Finding]:
    """What can be found without touching a pin."""
    for mistake in settings.mistakes:
        part = f"Settings line {mistake.line}" if mistake.line else "Settings"
        yield Finding("settings", part, mistake.detail or mistake.message, "")
    for each in check(settings.settings.build):
        problem = f"The {each.rule} rule {'warns of' if each.is_warning else 'refuses'} it."
        plan = Finding("wiring-plan", "Wiring plan", problem, "", each.message, (), each.signals)
        yield replace(plan, is_note=each.is_warning)


def unavailable(message: str) -> Finding:
    return Finding(Fault.GPIO_UNAVAILABLE, "Pins and buses", message, "")


def safe_speed(self_test: SelfTestResult) -> int | None:
    """The fastest that every reader passed, if any was tried."""
    was_tried = any(reader.fastest_hz for reader in self_test.readers)
    return self_test.spi_hz if was_tried else None


def _of_parts(evidence: Evidence, self_test: SelfTestResult, build: Build) -> Iterator[Finding]:
    sockets = wires.wrong_sockets(evidence)

    def in_place(arrivals: Arrivals) -> Arrivals:
        return {pod: numbers for pod, numbers in arrivals.items() if pod not in sockets}

    misrouted, hidden = wires.reader_findings(in_place(evidence.cards), build)
    troubles = [
        trouble
        for trouble in _troubles(evidence, self_test)
        if not (trouble.fault is Fault.READER_ABSENT and hidden.issuperset(trouble.pods))
    ]
    stuck = [pod for each in troubles if each.fault is Fault.BUTTON_STUCK for pod in each.pods]
    yield from (wires.wrong_socket(*each) for each in sockets.items())
    yield from misrouted
    for trouble in _gathered(troubles):
        if finding := explain(trouble, build):
            yield _with_suspects(finding, build)
    yield from wires.button_findings(in_place(evidence.presses), stuck, build)
    yield from wires.lamp_findings(evidence, sockets, build)
    excused = hidden | {reader.pod for reader in self_test.readers if reader.read_rate is not None}
    excused |= {reader.pod for reader in self_test.readers if reader.version is None}
    if deaf := tuple(pod for pod, seen in evidence.cards.items() if not (seen or pod in excused)):
        yield wires.deaf_readers(deaf, build)


def _troubles(evidence: Evidence, self_test: SelfTestResult) -> list[Trouble]:
    troubles = [*self_test.troubles, *evidence.troubles]
    failing = {pod for trouble in troubles for pod in trouble.pods}
    troubles += self_test.notes
    troubles += [Trouble(Fault.BUTTON_NOISE, (button,)) for button, _ in self_test.chatter]
    troubles += [
        Trouble(Fault.FLAKY_READS, (reader.pod,))
        for reader in self_test.readers
        if 0 < (reader.read_rate or 0) < STEADY_RATE and reader.pod not in failing
    ]
    return list(dict.fromkeys(troubles))


def _gathered(troubles: Iterable[Trouble]) -> Iterator[Trouble]:
    """One for all the pods, or all the lamp boards, that have the same trouble."""
    pods: defaultdict[Trouble, list[int]] = defaultdict(list)
    boards = []
    for trouble in troubles:
        if trouble.fault is Fault.LAMP_BOARD_MISSING:
            boards.append(trouble.part)
        elif len(trouble.pods) == 1:
            pods[replace(trouble, pods=())] += trouble.pods
        else:
            yield trouble
    yield from (replace(trouble, pods=tuple(sorted(its))) for trouble, its in pods.items())
    if boards:
        yield Trouble(Fault.LAMP_BOARD_MISSING, part=" ".join(boards))


def _with_suspects(finding: Finding, build: Build) -> Finding:
    """When several readers fail together, the wires that they share are suspect too."""
    pods, suspects = finding.pods, tuple[str, ...]()
    if finding.fault == Fault.READER_ABSENT and len(pods) >= max(2, build.pods / 2):
        suspects = ("reader_enable", "reader_on", *READER_ADDRESS)
    elif finding.fault == Fault.READER_ABSENT and pods:
        suspects = wires.address_suspects(pods, READER_ADDRESS, build)
    elif finding.fault == Fault.LOOSE_CABLE and len(pods) > 1:
        suspects = ("reader_on", *READER_ADDRESS)
    detail = f"{finding.detail} If the cables are sound, two of the wires below may be swapped."
    return replace(finding, wires=suspects, detail=detail) if suspects else finding


def _of_answers(evidence: Evidence, build: Build) -> Iterator[Finding]:
    answers = evidence.answers
    if answers.get((CheckKind.SCREEN, 0)) is False:
        yield _DARK_SCREEN if answers.get((CheckKind.GLOW, 0)) is False else _wrong_chip(build)
    if answers.get((CheckKind.SPEAKER, 0)) is False:
        yield _SILENT_SPEAKER
    unanswered = [question for question, answer in answers.items() if answer is None]
    parts = [ask.title() for ask, _ in unanswered if ask in (CheckKind.SCREEN, CheckKind.SPEAKER)]
    pods = real_pods(pod for _, pod in unanswered)
    if parts or pods:
        part = ", ".join(parts + [name_pods(pods, build)] * bool(pods))
        problem = "Nobody answered about " + ("the lamp." if not parts else "these.")
        yield Finding("unchecked", part, problem, "Run the check again.", pods=pods, is_note=True)


def _wrong_chip(build: Build) -> Finding:
    other = "ssd1309" if build.display == "sh1106" else "sh1106"
    return Finding(
        Fault.OLED_WRONG_CHIP,
        "Screen",
        "The picture is broken.",
        f'Set display = "{other}".',
        f'That is under [wiring] in the settings, where it is now "{build.display}".',
    )


def _of_measurements(self_test: SelfTestResult, build: Build) -> Iterator[Finding]:
    yield from (_UNHEEDED[wire] for wire in self_test.idle_wires)
    if (hz := safe_speed(self_test)) not in (None, build.spi_hz):
        problem, cure = "The fastest safe speed is found.", f"Set spi_hz = {hz}."
        detail = f"That is under [wiring] in the settings, where it is now {build.spi_hz}."
        yield Finding("spi-speed", "Readers", problem, cure, detail, is_note=True)
    bare = tuple(each.pod for each in self_test.readers if each.version and each.read_rate is None)
    if self_test.thorough and bare:
        problem, cure = "No card answered, so no read rate.", "Lay one there."
        part = name_readers(bare, build)
        yield Finding("unchecked", part, problem, cure, pods=real_pods(bare), is_note=True)
