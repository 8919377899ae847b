"""The catalogue of faults, and the manual's account of it."""

import re
from pathlib import Path

import pytest

from wolftable.core.errors import InputError
from wolftable.hardware.events import Fault
from wolftable.hardware.faults import CATALOGUE, INJECTABLE
from wolftable.sim.players.acts import parse_fault

DOCS = Path(__file__).parents[2] / "docs"


def section(page, heading):
    return (DOCS / page).read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n#")[0]


def rows_of_the_manual():
    lines = [line for line in section("troubleshooting.md", "Faults").splitlines() if "|" in line]
    return [[cell.strip().strip("`") for cell in line.split("|")[1:5]] for line in lines[2:]]


def with_dots(text):
    return re.sub(r"\{\w+\}", "…", text)


def test_every_fault_is_in_the_catalogue_and_has_one_row_in_the_manual():
    assert list(CATALOGUE) == list(Fault)
    assert sorted(name for _, name, _, _ in rows_of_the_manual()) == sorted(Fault)


def test_the_manual_says_what_the_catalogue_says():
    for symptom, name, what, cure in rows_of_the_manual():
        advice = CATALOGUE[Fault(name)]
        assert what == with_dots(advice.summary)
        assert cure.startswith(with_dots(advice.cure)), name
        assert symptom.startswith("Note:") == advice.is_note, name


def test_the_emulators_page_lists_the_faults_that_it_can_be_given():
    items = re.findall(r"^- (.+?):", section("emulator.md", "Faults"), re.MULTILINE)
    assert sorted(re.findall(r"`(.+?)`", " ".join(items))) == sorted(INJECTABLE)


@pytest.mark.parametrize("fault", [fault for fault in Fault if fault not in INJECTABLE])
def test_a_finding_of_the_doctors_alone_is_refused_as_an_act(fault):
    with pytest.raises(InputError, match="is not a fault"):
        parse_fault(fault)
