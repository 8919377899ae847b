"""Presses, cards and lights that turned up at the wrong pod or at none, and the wires to blame."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain

from wolftable.doctor.addresses import Off, arrivals_of, explanations, wires_that_hide
from wolftable.doctor.evidence import COLOURS, Arrivals, CheckKind, Evidence
from wolftable.doctor.findings import Finding, button_wires, explain, found, name_buttons, name_pods
from wolftable.hardware.events import TABLE_BUTTON, AddressWire, Fault, Mux, Trouble
from wolftable_wiring.build import BUTTON_ADDRESS, LAMP_ENABLE, Build

_FIRST_COLOUR_WIRE = 8


def wrong_sockets(evidence: Evidence) -> dict[int, int]:
    """The socket of each pod whose button, reader and lamp all turn up as another's."""
    return {
        pod: min(numbers)
        for pod, numbers in evidence.cards.items()
        if len(numbers) == 1
        and pod not in numbers
        and evidence.presses.get(pod) == numbers
        and evidence.answers.get((CheckKind.COLOURS, pod)) is False
    }


def button_findings(presses: Arrivals, stuck: Collection[int], build: Build) -> Iterator[Finding]:
    astray = {pod: numbers for pod, numbers in presses.items() if numbers - {pod}}
    dead = [pod for pod, numbers in presses.items() if not numbers and pod not in stuck]
    if build.kind == "starter":
        for pair in sorted({tuple(sorted({pod, *numbers})) for pod, numbers in astray.items()}):
            part, wires = name_buttons(pair, build), button_wires(pair, build)
            yield found(Fault.WIRES_SWAPPED, part, pair, wires, what="button")
    elif any(TABLE_BUTTON in {pod, *numbers} for pod, numbers in astray.items()):
        wires = "table_button", "button_signal"
        yield found(Fault.WIRES_SWAPPED, "Table button", wires=wires, what="table and mux")
        return
    else:
        pods = {pod: numbers for pod, numbers in presses.items() if pod != TABLE_BUTTON}
        findings, hidden = misrouted(pods, Mux.BUTTON, build)
        yield from findings
        dead = [pod for pod in dead if pod not in hidden]
    if TABLE_BUTTON in dead:
        yield _dead_buttons((TABLE_BUTTON,), build)
    if pods_dead := tuple(pod for pod in dead if pod != TABLE_BUTTON):
        yield _dead_buttons(pods_dead, build)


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
        part, wires = name_pods(pair, build), _led_wires(pair, build)
        yield found(Fault.WIRES_SWAPPED, part, pair, wires, what=named or "lamp")
    if all(len(dark.get(colour, ())) == build.pods for colour in COLOURS):
        dark = defaultdict(list, {"": list(build.pod_numbers)})
    for colour, pods in dark.items():
        yield _dark_lamps(pods, colour, build)


def misrouted(arrivals: Arrivals, mux: Mux, build: Build) -> tuple[list[Finding], set[int]]:
    """The mistake in a multiplexer's wiring, and the healthy pods that it puts out of reach."""
    fitting = explanations(arrivals, build)
    astray = {pod: numbers for pod, numbers in sorted(arrivals.items()) if pod and numbers - {pod}}
    if not fitting:
        return [_wrong_channel(astray, mux, mux.signals, build)] if astray else [], set()
    hidden = {
        pod
        for pod in build.pod_numbers
        if not any(arrivals_of(pod, miswiring, build) for miswiring in fitting)
    }
    bits = sorted({bit for each in fitting for bit in each.bits})
    suspects = tuple(mux.signals[bit] for bit in bits)
    if len(fitting) > 1:
        return [_wrong_channel(astray, mux, suspects, build)], hidden
    if isinstance(fitting[0], Off):
        trouble = Trouble(Fault.MUX_ADDRESS_OPEN, wire=AddressWire(mux, bits[0]))
        return [explain(trouble, build)], hidden
    lines = " and ".join(f"S{bit}" for bit in bits)
    return [found(Fault.WIRES_SWAPPED, f"{mux.title()} mux", astray, suspects, what=lines)], hidden


def _wrong_channel(astray: Arrivals, mux: Mux, wires: tuple[str, ...], build: Build) -> Finding:
    """The finding when no one mistake in the address wires fits, or more than one does."""
    routes = " ".join(
        f"{name_pods([pod], build)} came as {_listed(astray[pod])}." for pod in astray
    )
    part = name_pods(astray, build)
    return found(Fault.WRONG_CHANNEL, part, astray, wires, mux=mux, routes=routes)


def _listed(numbers: Collection[int]) -> str:
    return " and ".join(map(str, sorted(numbers)))


def _dead_buttons(buttons: tuple[int, ...], build: Build) -> Finding:
    wires, wiring = button_wires(buttons, build), "The button joins its wire to ground."
    if not wires:
        wiring = "That is wire 7 of the ribbon, which the button joins to wire 4."
        everywhere = ("button_signal", *BUTTON_ADDRESS) if len(buttons) == build.pods else ()
        wires = everywhere or wires_that_hide(buttons, Mux.BUTTON, build)
    return found(Fault.BUTTON_DEAD, name_buttons(buttons, build), buttons, wires, wiring=wiring)


def _dark_lamps(pods: list[int], colour: str, build: Build) -> Finding:
    part, wires = name_pods(pods, build), _led_wires(pods, build)
    if len(pods) == build.pods and LAMP_ENABLE in build.pins and not colour:
        return found(Fault.LAMP_DARK, part, pods, case="all boards")
    if not colour:
        return found(Fault.LAMP_DARK, part, pods, wires)
    wire = _FIRST_COLOUR_WIRE + COLOURS.index(colour)
    return found(Fault.LAMP_DARK, part, pods, wires, "one colour", colour=colour, wire=wire)


def _led_wires(pods: Collection[int], build: Build) -> tuple[str, ...]:
    return tuple(wire for pod in pods if (wire := f"led_{pod}") in build.pins)
