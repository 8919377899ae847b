"""The findings for a terminal, and for a program."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wolftable.core.clock import MILLISECOND
from wolftable.doctor.diagnosis import safe_speed
from wolftable.doctor.findings import Finding, name_readers
from wolftable.hardware.events import ReaderCheck, SelfTestResult
from wolftable_wiring.build import Build
from wolftable_wiring.header import describe

_WIDTH = 80


@dataclass(frozen=True)
class Report:
    build: Build
    findings: Sequence[Finding]
    self_test: SelfTestResult | None = None

    @property
    def wrong(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.is_note]

    @property
    def notes(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_note]

    @property
    def readers(self) -> tuple[ReaderCheck, ...]:
        return self.self_test.readers if self.self_test else ()

    @property
    def sweep_ms(self) -> int | None:
        sweep = self.self_test and self.self_test.sweep
        return round(sweep / MILLISECOND) if sweep else None

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": not self.wrong,
            "wrong": [_finding_as_json(finding) for finding in self.wrong],
            "notes": [_finding_as_json(finding) for finding in self.notes],
            "safe_spi_hz": self.self_test and safe_speed(self.self_test),
            "sweep_ms": self.sweep_ms,
            "readers": [_reader_as_json(reader) for reader in self.readers],
        }

    def __str__(self) -> str:
        count = len(self.wrong)
        verdict = f"{count} thing{'s' * (count > 1)} to mend." if count else "All is well."
        sections = [
            "\n".join(self._table_of_readers()),
            self._list("Notes", self.notes),
            self._list("Wrong", self.wrong),
            verdict,
        ]
        return "\n\n".join(filter(None, sections))

    def _table_of_readers(self) -> Iterator[str]:
        if not (self.self_test and self.self_test.thorough):
            return
        yield f"{'':8}{'Version':>9}{'Fastest SPI':>14}{'Read rate':>12}"
        for reader in self.readers:
            version = "-" if reader.version is None else f"{reader.version:#04x}"
            speed = "-" if reader.fastest_hz is None else f"{reader.fastest_hz // 1000} kHz"
            rate = "-" if reader.read_rate is None else f"{reader.read_rate:.0%}"
            yield f"{name_readers((reader.pod,), self.build):8}{version:>9}{speed:>14}{rate:>12}"
        if self.sweep_ms:
            yield f"One sweep of the readers took {self.sweep_ms} ms, as they are set now."

    def _list(self, heading: str, findings: Sequence[Finding]) -> str:
        lines = [heading] * bool(findings)
        for finding in findings:
            text = f"[{finding.fault}] {finding}"
            lines += textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    ")
            lines += [f"      {wire}: {describe(self.build.pins[wire])}" for wire in finding.wires]
        return "\n".join(lines)


def _finding_as_json(finding: Finding) -> dict[str, Any]:
    return {
        "fault": str(finding.fault),
        "pods": list(finding.pods),
        "wires": list(finding.wires),
        "message": str(finding),
    }


def _reader_as_json(reader: ReaderCheck) -> dict[str, Any]:
    return {
        "pod": reader.pod,
        "version": reader.version,
        "fastest_spi_hz": reader.fastest_hz,
        "read_rate": None if reader.read_rate is None else round(reader.read_rate, 2),
    }
