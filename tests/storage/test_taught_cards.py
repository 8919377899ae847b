import random
import tomllib

import pytest

from wolftable.core.errors import TableError
from wolftable.storage.taught_cards import SIZE_LIMIT, TaughtCards
from wolftable_engine.roles import Role

SEER, WOLF = "04a1b2c3", "04112233445566"
CLEAN = f'format = 1\n[cards]\n{SEER} = "seer"\n{WOLF} = "werewolf"\n'
BOTH = {SEER: Role.SEER, WOLF: Role.WEREWOLF}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cards.toml"


def test_cards_are_taught_taught_again_and_forgotten_across_restarts(path):
    TaughtCards(path).teach(SEER, Role.ROBBER)
    TaughtCards(path).teach(WOLF, Role.WEREWOLF)
    TaughtCards(path).teach(SEER, Role.SEER)
    assert tomllib.loads(path.read_text()) == {"format": 1, "cards": BOTH}
    TaughtCards(path).forget(WOLF)
    assert TaughtCards(path) == {SEER: Role.SEER}


def test_with_no_path_they_live_in_memory_and_leave_what_they_were_given_alone():
    cards = TaughtCards(None, BOTH)
    cards.forget(SEER)
    assert (list(cards), len(BOTH), cards.damage) == ([WOLF], 2, None)


def test_a_card_that_cannot_be_saved_is_known_for_the_evening(path):
    path.touch()
    cards = TaughtCards(path / "cards.toml")
    with pytest.raises(TableError, match="Cannot save"):
        cards.teach(SEER, Role.SEER)
    assert cards[SEER] is Role.SEER


def test_a_file_saved_by_notepad_is_not_damaged(path):
    path.write_bytes(CLEAN.upper().replace("04A1B2C3", '"04:A1:B2:C3"').encode("utf-16"))
    cards = TaughtCards(path)
    assert (cards, cards.damage) == (BOTH, None)


@pytest.mark.parametrize(
    ("damaged", "kept"),
    [
        (CLEAN[:-5], {SEER: Role.SEER}),
        (CLEAN.replace("seer", "sear"), {WOLF: Role.WEREWOLF}),
        (CLEAN.replace("[cards]", "\0\0\0"), BOTH),
        (CLEAN.replace("[cards]", "[car"), BOTH),
        (CLEAN + f'{SEER} = "robber"\n', BOTH),
        (CLEAN + "#" * SIZE_LIMIT, BOTH),
        ("", {}),
    ],
    ids=["cut short", "no role", "zeros", "heading", "two roles", "huge", "empty"],
)
def test_a_damaged_file_is_set_aside_and_the_rest_of_its_cards_kept(path, damaged, kept):
    path.write_bytes(damaged.encode())
    cards = TaughtCards(path)
    assert cards == kept
    assert "cards.toml.damaged-1" in cards.damage
    assert path.with_name("cards.toml.damaged-1").read_bytes() == damaged.encode()
    again = TaughtCards(path)
    assert (again, again.damage) == (kept, None)


def test_a_second_damaged_file_does_not_replace_the_first(path):
    for damaged in ("first", "second"):
        path.write_text(damaged)
        TaughtCards(path)
    assert [each.read_text() for each in sorted(path.parent.glob("*.damaged-*"))] == [
        "first",
        "second",
    ]


def test_a_newer_format_is_used_but_never_overwritten(path):
    newer = CLEAN.replace("= 1", "= 2") + "[sleeves]\n"
    path.write_text(newer)
    cards = TaughtCards(path)
    with pytest.raises(TableError, match="newer wolftable"):
        cards.teach("deadbeef", Role.CUPID)
    assert len(cards) == 3
    assert (path.read_text(), list(path.parent.iterdir())) == (newer, [path])


def test_mangling_one_line_never_costs_another_card(path):
    rng = random.Random(3)
    taught = {rng.randbytes(7).hex(): role for role in Role}
    TaughtCards(path, taught).forget()
    lines = path.read_bytes().split(b"\n")
    for _ in range(40):
        number = rng.randrange(len(lines))
        line = lines[number]
        spot = rng.randint(0, len(line))
        broken = line[:spot] + rng.choice([b"[", b'"', rng.randbytes(3)]) + line[spot + 1 :]
        path.write_bytes(b"\n".join([*lines[:number], broken, *lines[number + 1 :]]))
        untouched = {uid: role for uid, role in taught.items() if uid.encode() not in line}
        assert untouched.items() <= TaughtCards(path).items()
