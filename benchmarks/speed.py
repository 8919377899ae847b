"""Every speed figure beside its baseline, from one run. It takes about four minutes, on Linux."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bots
import engine
import on_the_clock
from under_load import measure, radio_floor, stock_sweeps


def row(figure, measured, reach, baseline=""):
    print(f"| {figure} | {measured} | {reach} | {baseline} |", flush=True)


def modelled():
    usual = measure()
    for name, figures, hz, fields, reach in (
        ("one field, 250 kHz", usual, 250_000, 1, 185),
        ("one field, 1 MHz", measure(spi_hz=1_000_000), 1_000_000, 1, 155),
        ("two fields, 1 MHz", measure(spi_hz=1_000_000, fields=2), 1_000_000, 2, 90),
    ):
        stock = " and ".join(f"{sweep:,.0f}" for sweep in stock_sweeps(hz))
        baseline = f"stock package {stock} ms by turns; radio's floor {radio_floor(fields):.0f} ms"
        row(f"Sweep of 16 pods, {name}", f"{figures.sweep:.0f} ms", f"{reach} ms", baseline)
    sweeps = " / ".join(f"{measure(150, pods=pods).sweep:.0f}" for pods in (4, 8, 12, 16))
    row("Sweep of 4 / 8 / 12 / 16 pods", f"{sweeps} ms", "in line")
    row("Release to lamp, 99th percentile", f"{usual.worst('to_lamp', 0.99):.0f} ms", "40 ms")
    whole = measure(whole_frames=True)
    row(
        "Release to finished screen, 99th percentile",
        f"{usual.worst('to_screen', 0.99):.0f} ms",
        "80 ms",
        f"whole frames: {whole.worst('to_screen', 0.99):.0f} ms, "
        f"with lamps at {whole.worst('to_lamp', 0.99):.0f} ms and sweeps of {whole.sweep:.0f} ms",
    )
    dealt = measure(1_200, dealing=True).worst("card_to_lamp", 0.95)
    row("Card down to its lamp, 95th percentile", f"{dealt:.0f} ms", "300 ms")


def measured(home):
    own, emulator = on_the_clock.share_of_a_core_at_night()
    row("Processor at night", f"{own:.1%} of a core", "5%", f"the emulator: {emulator:.1%} more")
    start = "{:.2f} s; {:.0f} MB".format
    libraries = f"the libraries alone: {start(*on_the_clock.import_the_libraries(home))}"
    row(
        "Start to the lobby; peak memory",
        start(*on_the_clock.start_up(home)),
        "0.8 s; 60 MB",
        libraries,
    )
    empty = on_the_clock.history(home)
    on_the_clock.store_games(home, 10_000)
    row("The same, with 10,000 stored games", start(*on_the_clock.start_up(home)), "the same")
    row(
        "`history` of 10,000 games",
        f"{on_the_clock.history(home):.2f} s",
        "quick",
        f"none: {empty:.2f} s",
    )
    table, taken = on_the_clock.rehearsal(home)
    row(
        "Rehearsing a ten-player game",
        f"{table / taken:.0f} times faster",
        "50",
        f"{table:.0f} s of table time",
    )
    row("Ten-player games, engine alone", f"{engine.games_a_second():,.0f} a second", "8,000")
    row("Five-player games, reasoning bots", f"{bots.games_a_second():,.0f} a second", "300")


if __name__ == "__main__":
    row("Figure", "Measured", "Aim", "Baseline")
    row(*["---"] * 4)
    modelled()
    with TemporaryDirectory() as folder:
        measured(Path(folder))
