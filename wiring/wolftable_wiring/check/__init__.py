"""The wiring checker: what would damage a part, or keep the table from working."""

from wolftable_wiring.build import Build
from wolftable_wiring.check import buses, electrical, pins
from wolftable_wiring.check.violation import Violation
from wolftable_wiring.circuit import Circuit
from wolftable_wiring.design import circuit

__all__ = ["Violation", "check", "check_circuit"]

_RULES = (
    pins.boot_level,
    electrical.voltage,
    electrical.current,
    electrical.lamps,
    buses.mux,
    electrical.idle_levels,
    buses.i2c,
    buses.spi,
    buses.size,
)


def check(build: Build) -> list[Violation]:
    """Everything that is wrong with a build, refusals before warnings."""
    return list(pins.unbuildable(build)) or check_circuit(circuit(build))


def check_circuit(wired: Circuit) -> list[Violation]:
    findings = list(pins.pins(wired))
    # A misplaced pin breaks other rules too, but has only one cure.
    if all(finding.is_warning for finding in findings):
        findings += [finding for rule in _RULES for finding in rule(wired)]
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.is_warning)
