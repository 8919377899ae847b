"""Presses, cards and lights that turned up at the wrong pod or at none, and the wires to blame."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain

from wolftable.doctor.addresses import Off, arrivals_of, bits_that_hide, explanations
from wolftable.doctor.cures import open_address_wire
from wolftable.doctor.evidence import COLOURS, Arrivals, CheckKind, Evidence
from wolftable.doctor.findings import (
    Finding,
    button_wires,
    name_buttons,
    name_pods,
    name_readers,
    real_pods,
)
from wolftable.hardware.events import TABLE_BUTTON
from wolftable_wiring.build import BUTTON_ADDRESS, READER_ADDRESS, Build

SWAPPED = "wires-swapped"
_FIRST_COLOUR_WIRE = 8


def wrong_sockets(evidence: Evidence) -> dict[int, int]:
    """A pod whose button, reader and lamp are all another's has its cable in that one's socket."""
    return {
        pod: min(numbers)
        for pod, numbers in evidence.cards.items()
        if len(numbers) == 1
        and pod not in numbers
        and evidence.presses.get(pod) == numbers
        and evidence.answers.get((CheckKind.COLOURS, pod)) is False
    }


def wrong_socket(pod: int, socket: int) -> Finding:
    problem, cure = f"It is in socket {socket}.", f"Switch off, and move it to socket {pod}."
    return Finding("wrong-socket", f"Pod {pod}", problem, cure, pods=(pod,))


def button_findings(presses: Arrivals, stuck: Collection[int], build: Build) -> Iterator[Finding]:
    astray = {pod: numbers for pod, numbers in presses.items() if numbers - {pod}}
    dead = [pod for pod, numbers in presses.items() if not numbers and pod not in stuck]
    if build.kind == "starter":
        for pair in sorted({tuple(sorted({pod, *numbers})) for pod, numbers in astray.items()}):
            yield _swapped(name_buttons(pair, build), "button", button_wires(pair, build), pair)
    elif any(TABLE_BUTTON in {pod, *numbers} for pod, numbers in astray.items()):
        yield _swapped("Table button", "table and mux", ("table_button", "button_signal"))
        return
    else:
        pods = {pod: numbers for pod, numbers in presses.items() if pod != TABLE_BUTTON}
        findings, hidden = _misrouted(pods, BUTTON_ADDRESS, build)
        yield from findings
        dead = [pod for pod in dead if pod not in hidden]
    if TABLE_BUTTON in dead:
        yield _dead_buttons((TABLE_BUTTON,), build)
    if pods_dead := real_pods(dead):
        yield _dead_buttons(pods_dead, build)


def reader_findings(cards: Arrivals, build: Build) -> tuple[list[Finding], set[int]]:
    """With the pods that the mistake puts out of reach, and which are not at fault themselves."""
    return _misrouted(cards, READER_ADDRESS, build)


def deaf_readers(readers: tuple[int, ...], build: Build) -> Finding:
    return Finding(
        "no-card",
        name_readers(readers, build),
        "No card was read.",
        "Centre it, or replace the reader.",
        "The reader answers. Some cheap ones read the card that they come with, but no sticker.",
        real_pods(readers),
    )


def lamp_findings(evidence: Evidence, skipped: Collection[int], build: Build) -> Iterator[Finding]:
    # The person points with a button, which may be miswired too.
    places = {numbers: pod for pod, numbers in evidence.presses.items()}
    dark: defaultdict[str, list[int]] = defaultdict(list)
    crossed: defaultdict[tuple[int, ...], set[str]] = defaultdict(set)
    for (pod, colour), numbers in evidence.strays.items():
        if pod in skipped:
            continue
        if not numbers:
            dark[colour].append(pod)
        elif (place := places.get(numbers, min(numbers))) != pod:
            crossed[tuple(sorted((pod, place)))].add(colour)
    refused = (pod for (_, pod), answer in evidence.answers.items() if pod and answer is False)
    explained = {*skipped, *chain(*dark.values(), *crossed)}
    if unexplained := [pod for pod in refused if pod not in explained]:
        dark[""] += unexplained
    for pair, colours in crossed.items():
        named = " and ".join(colour for colour in COLOURS if colour in colours)
        yield _swapped(name_pods(pair, build), named or "lamp", _led_wires(pair, build), pair)
    for colour, pods in dark.items():
        yield _dark_lamps(tuple(pods), colour, build)


def address_suspects(
    pods: Collection[int], wires: tuple[str, ...], build: Build
) -> tuple[str, ...]:
    """Where a whole pattern of pods is missing, the address wires that could be why."""
    return tuple(wires[bit] for bit in bits_that_hide(pods, build))


def _misrouted(
    arrivals: Arrivals, wires: tuple[str, ...], build: Build
) -> tuple[list[Finding], set[int]]:
    mux = wires[0].split("_")[0]
    fitting = explanations(arrivals, build)
    astray = real_pods(pod for pod, numbers in arrivals.items() if numbers - {pod})
    if not fitting:
        return [_astray(astray, arrivals, wires, build)] if astray else [], set()
    hidden = {
        pod
        for pod in build.pod_numbers
        if not any(arrivals_of(pod, miswiring, build) for miswiring in fitting)
    }
    suspects = tuple(wires[bit] for bit in sorted({bit for each in fitting for bit in each.bits}))
    if len(fitting) > 1:
        return [_astray(astray, arrivals, suspects, build)], hidden
    if isinstance(fitting[0], Off):
        return [open_address_wire(suspects[0])], hidden
    lines = " and ".join(f"S{bit}" for bit in fitting[0].bits)
    return [_swapped(f"{mux.title()} mux", lines, suspects, astray)], hidden


def _astray(
    pods: tuple[int, ...], arrivals: Arrivals, wires: tuple[str, ...], build: Build
) -> Finding:
    """For what no one mistake in the address wires explains, or more than one does."""
    mux = wires[0].split("_")[0]
    routes = (f"{name_pods([pod], build)} came as {_listed(arrivals[pod])}." for pod in pods)
    return Finding(
        "wrong-channel",
        name_pods(pods, build),
        f"The {mux} comes as another's.",
        "Check its mux channel.",
        f"{' '.join(routes)} Pod n belongs on channel n-1. If it is there, check the wires below.",
        pods,
        wires,
    )


def _listed(numbers: Collection[int]) -> str:
    return " and ".join(map(str, sorted(numbers)))


def _swapped(part: str, what: str, wires: tuple[str, ...], pods: tuple[int, ...] = ()) -> Finding:
    problem = f"The {what} wires are swapped."
    return Finding(SWAPPED, part, problem, "Change them over.", "", real_pods(pods), wires)


def _dead_buttons(buttons: tuple[int, ...], build: Build) -> Finding:
    wires, detail = button_wires(buttons, build), "The button joins its wire to ground."
    if not wires:
        detail = "That is wire 7 of the ribbon, which the button joins to wire 4."
        everywhere = ("button_signal", *BUTTON_ADDRESS) if len(buttons) == build.pods else ()
        wires = everywhere or address_suspects(buttons, BUTTON_ADDRESS, build)
    problem, cure = "No press came.", "Check the button and its wire."
    part = name_buttons(buttons, build)
    return Finding("button-dead", part, problem, cure, detail, real_pods(buttons), wires)


def _dark_lamps(pods: tuple[int, ...], colour: str, build: Build) -> Finding:
    detail = "An LED that stays dark is most often the wrong way round."
    if colour:
        wire = _FIRST_COLOUR_WIRE + COLOURS.index(colour)
        detail = f"That is wire {wire} of the ribbon. The LED must have a common cathode."
    problem = f"The lamp shows no {colour}." if colour else "The lamp is not right."
    part, wires = name_pods(pods, build), _led_wires(pods, build)
    return Finding("lamp-dark", part, problem, "Check the LED and its wire.", detail, pods, wires)


def _led_wires(pods: Collection[int], build: Build) -> tuple[str, ...]:
    return tuple(wire for pod in pods if (wire := f"led_{pod}") in build.pins)
