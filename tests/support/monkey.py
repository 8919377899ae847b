"""Random acts, by somebody who has no idea what a table is for."""

from support.random_games import random_deck
from wolftable.sim.players.cards import names_of

_CARDS = ["seer", "robber", "werewolf.1", "werewolf.2", "stranger", "phone", "bank-card", "cupid"]
_FAULTS = ["reader-absent", "button-stuck", "weak-antenna", "loose-cable"]
_LOBBY = ("lobby.join", "lobby.gather", "lobby.deal", "lobby.center", "lobby.ready")


def meddle(evening, rng, seconds):
    """Deals a real game now and then, or most of the table would never be reached."""
    end = evening.now + seconds
    while evening.now < end:
        pod, roll = rng.choice([1, 2, 3, 4, 5, 6, 14, 15, 16]), rng.random()
        if evening.shows["id"].startswith(_LOBBY) and roll < 0.1:
            _deal(evening, rng)
        elif roll < 0.4:
            evening.tap(pod)
        elif roll < 0.7:
            evening.press(rng.sample(range(1, 7), rng.choice([1, 1, 1, 4])), rng.choice([1, 1, 8]))
        elif roll < 0.8:
            _shuffle(evening, rng, pod)
        elif roll < 0.81:
            evening.do(f"put {pod} {rng.choice(_CARDS)}, wait 1, lift {pod}")
        elif roll < 0.82:
            evening.tap("table")
        elif roll < 0.823:
            evening.do("fault power-cut, wait 2")
        elif roll < 0.827:
            fault = f"{rng.choice(_FAULTS)}:{pod}"
            evening.do(f"fault {fault}, wait {rng.uniform(0, 20):.2f}, mend {fault}")
        else:
            evening.wait(round(rng.expovariate(1 / 3), 3))


def find_the_lobby(evening):
    """With the table's own menu, and without pulling the plug."""
    for _ in range(20):
        evening.wait(3)
        frame = evening.shows["id"]
        if frame.startswith(_LOBBY):
            return True
        if frame.startswith("resume."):
            evening.point(1, "new-game")
        elif frame == "pause":
            evening.point(1, "end")
            evening.point(1, "end")
        else:
            evening.tap("table")
    return False


def _deal(evening, rng):
    for pod in evening.build.pod_numbers:
        for _ in evening.rehearsal.cards_on(pod):
            evening.do(f"lift {pod}")
    evening.wait(1)
    deck = names_of(random_deck(evening.file.settings.game, 6, rng))
    for pod, card in zip([1, 2, 3, 4, 5, 6, 14, 15, 16], deck, strict=False):
        evening.do(f"put {pod} {card}")
    evening.wait(1)
    evening.hold(1)


def _shuffle(evening, rng, pod):
    other = rng.choice([1, 2, 3, 14])
    if other != pod and evening.rehearsal.cards_on(pod) and evening.rehearsal.cards_on(other):
        evening.swap(pod, other, rng.choice([0.1, 0.5, 4]))
    elif evening.rehearsal.cards_on(pod):
        evening.look(pod, rng.choice([0.1, 1]))
