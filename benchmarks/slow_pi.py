"""Taps and looks on the modelled slow Pi, beside the usual one. It takes about two minutes."""

from harness import on_all_cores, percentile
from support.games import WAYS
from support.slow_pi import BusyTable
from wolftable.core.errors import TableError

TAPS, LIFTS, GAMES = 400, 100, 8


def sweep(is_slow, pods):
    return f"{BusyTable(pods, is_slow=is_slow).sweep():.0f} ms"


def taps(is_slow, milliseconds):
    tally = BusyTable(seed=milliseconds, is_slow=is_slow).taps(TAPS, milliseconds)
    if not tally.to_lamp:
        return _counted(tally)
    times = f"{percentile(tally.to_lamp, 0.5):.0f} / {max(tally.to_lamp):.0f} ms"
    return f"{_counted(tally)}; release to lamp, median / worst: {times}"


def lifts(is_slow, milliseconds, at_once):
    return _counted(BusyTable(seed=at_once, is_slow=is_slow).lifts(LIFTS, milliseconds, at_once))


def games(is_slow, name):
    way, differing = WAYS[name], []
    for seed in range(GAMES):
        record = way.record(seed)
        try:
            played = way.rehearse(record, chips=True, seed=seed, traced=False, is_slow=is_slow)
        except TableError:
            played = None
        differing += [seed] * (not played or way.gist(played.record) != way.gist(record))
    return f"{GAMES - len(differing)} of {GAMES} end as their records do {differing or ''}".strip()


def _counted(tally):
    return f"{tally.counted} of {tally.made} count ({tally.in_a_stall} met a stall)"


def _call(figure, *arguments):
    return figure(*arguments)


ROWS = {
    **{f"Sweep of {pods} pods": (sweep, pods) for pods in (8, 13, 16)},
    **{f"Taps of {length} ms": (taps, length) for length in (90, 60, 50)},
    "Brushes of 20 ms": (taps, 20),
    "Cards up for 1 s": (lifts, 1000, 1),
    "Cards up for 1 s, two at once": (lifts, 1000, 2),
    "Cards up for 0.5 s": (lifts, 500, 1),
    "Cards up for 0.5 s, two at once": (lifts, 500, 2),
    "Cards up for 0.5 s, three at once": (lifts, 500, 3),
    **{f"Whole games: {name}": (games, name) for name in ("cards", "buttons", "classic")},
}

if __name__ == "__main__":
    jobs = [(figure, slow, *rest) for figure, *rest in ROWS.values() for slow in (True, False)]
    cells = on_all_cores(_call, jobs)
    print("| Figure | Slow Pi | Usual Pi |\n|---|---|---|")
    for name, slow, usual in zip(ROWS, cells[::2], cells[1::2], strict=True):
        print(f"| {name} | {slow} | {usual} |")
