"""The guided check from the menu, with no terminal."""

import pytest

from wolftable.doctor.findings import explain
from wolftable.hardware.events import AddressWire, Fault, Mux, Trouble
from wolftable.hardware.faults import INJECTABLE
from wolftable.output.screen.drawing import arrange
from wolftable.output.screen.frames import Notice
from wolftable.output.voice.lines import has_line
from wolftable.scenes.troubles import notice_of
from wolftable_wiring.build import full


def begin(set_table, pods, *faults):
    evening = set_table(chips=True, build=full(pods))
    for fault in faults:
        evening.do(f"fault {fault}")
    evening.wait(1)
    evening.menu("check")
    return evening


def answer(evening, line, button=1):
    evening.hear(f"doctor.{line}", patience=30)
    evening.wait(0.7)
    evening.tap(button)


def pass_pod(evening, pod, card):
    answer(evening, "button", pod)
    evening.hear("doctor.card", patience=1)
    evening.do(f"put {pod} {card}")
    answer(evening, "colours")


def findings_shown(evening):
    evening.hear("lobby.one-night", patience=120)
    shown = (each["shows"] for each in evening.trace if "shows" in each)
    return [shows["text"] for shows in shown if shows.get("picture") == "wrench"]


def test_pods_that_are_not_built_yet_take_seconds_and_are_named_together(set_table):
    evening = begin(set_table, 4, "reader-absent:2", "reader-absent:3", "reader-absent:4")
    pass_pod(evening, 1, "seer")
    began = evening.now
    answer(evening, "screen")
    assert evening.now - began < 3 * 7
    answer(evening, "speaker")
    evening.hear("doctor.unwell", patience=20)
    evening.wait(0.5)
    assert evening.shows["text"] == "Pods 2-4. No reader answers. Check the cable and the solder."


def test_a_press_at_the_wrong_pod_is_asked_for_again_and_forgiven(set_table):
    evening = begin(set_table, 2)
    answer(evening, "button", 2)
    pass_pod(evening, 1, "seer")
    pass_pod(evening, 2, "robber")
    answer(evening, "screen")
    answer(evening, "speaker")
    evening.hear("doctor.well", patience=20)
    assert "Set spi_hz = 1000000" in findings_shown(evening)[-1]


def test_with_nobody_there_every_step_times_out_and_the_lobby_comes_back(set_table):
    evening = begin(set_table, 1)
    evening.hear("doctor.unwell")
    shown = " ".join(findings_shown(evening))
    assert "Pod 1. No press came." in shown
    assert "Pod 1. No card was read." in shown


def test_a_speaker_that_is_not_heard_is_named(set_table):
    evening = begin(set_table, 1)
    pass_pod(evening, 1, "seer")
    answer(evening, "screen")
    evening.hear("doctor.speaker")
    evening.hold(1)
    evening.hear("doctor.unwell", patience=20)
    assert any(text.startswith("Speaker. It was not heard") for text in findings_shown(evening))


@pytest.mark.parametrize("fault", [fault for fault in INJECTABLE if has_line(f"trouble.{fault}")])
def test_the_whole_cure_of_a_trouble_fits_the_screen(fault):
    wire = AddressWire(Mux.BUTTON, 2) if fault is Fault.MUX_ADDRESS_OPEN else None
    notice = notice_of("id", explain(Trouble(fault, (15, 16), wire, ("red", "green")), full()))
    other_ending = Notice(**{**vars(notice), "text": notice.text[:-2] + "#."})
    assert [piece.image.tobytes() for piece in arrange(notice)] != [
        piece.image.tobytes() for piece in arrange(other_ending)
    ]
