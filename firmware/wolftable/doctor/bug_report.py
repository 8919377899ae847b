"""One file for a bug report. It is made of chosen facts, so no name, card or game can get in."""

import json
import platform
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

from wolftable.core.errors import InputError, TableError
from wolftable.doctor.findings import Finding, found
from wolftable.doctor.report import Report
from wolftable.hardware.events import Fault
from wolftable.storage.files import read_file, write_file
from wolftable.storage.settings import Settings, keys

_TITLE = "wolftable_bug_report"
_PACKAGES = ("wolftable", "gpiozero", "lgpio", "RPi.GPIO", "spidev", "smbus2", "mfrc522")
_PACKAGES_OF_OUTPUT = ("luma.oled", "pillow", "miniaudio")
_MODEL = Path("/proc/device-tree/model")


def write_bug_report(path: Path, report: Report, settings: Settings, *, emulated: bool) -> None:
    """Replaces an older report, and no other file. Raises `InputError` if it cannot."""
    findings = [_without_quotations(finding) for finding in report.findings]
    facts = {
        _TITLE: 1,
        "emulated": emulated,
        "versions": _versions(),
        "settings": _settings(settings),
        **replace(report, findings=findings).as_json(),
    }
    try:
        if (there := read_file(path, 64)) and _TITLE.encode() not in there:
            raise InputError(f"{path} is not a bug report, and would be lost. Name another file.")
        write_file(path, f"{json.dumps(facts, indent=2)}\n".encode())
    except TableError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        raise InputError(f"Cannot write {path}: {error.__cause__.strerror}.") from error


def _without_quotations(finding: Finding) -> Finding:
    """A mistake in the settings quotes what was typed, which may be a name."""
    if finding.fault is not Fault.SETTINGS:
        return finding
    return found(Fault.SETTINGS, finding.part, message="It has a mistake.")


def _settings(settings: Settings) -> dict[str, Any]:
    """Every setting but the free text: the players' names, and the speaker's."""
    nameless = replace(settings, names={}, speaker="(set)" if settings.speaker else "")
    return {".".join(key): value for key, value in keys.to_values(nameless).items()}


def _versions() -> dict[str, str | None]:
    return {
        "computer": _MODEL.read_text("utf-8").strip("\0\n") if _MODEL.exists() else None,
        "system": platform.platform(),
        "python": platform.python_version(),
        **{package: _version_of(package) for package in _PACKAGES + _PACKAGES_OF_OUTPUT},
    }


def _version_of(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None
