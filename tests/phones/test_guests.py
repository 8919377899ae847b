import json
import stat
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from support.party import PartyNight
from wolftable.core.errors import InputError
from wolftable.phones.addresses import own_addresses
from wolftable.phones.guests import MOST_GUESTS, GuestList
from wolftable.storage.guest_file import FORMAT, GuestFile

FAMILY = "\U0001f469\u200d\U0001f469\u200d\U0001f467"


@pytest.fixture
def guests():
    return GuestList(GuestFile(None))


@pytest.fixture
def file(tmp_path):
    """With Ann in it."""
    guests = GuestList(GuestFile(file := tmp_path / "new" / "party.json"))
    guests.admit("Ann")
    guests.save()
    return file


def stored_key(file):
    return json.loads(file.read_text())["guests"][0]["key"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ann \n Lee\t", "Ann Lee"),
        ("\u202eAnn\u202c", "Ann"),
        ("\u2067A\u200bn\ufeffn", "Ann"),
        ("A\0\x1bn\ud800n", "Ann"),
        ("Ann\u3164\u2800", "Ann"),
        ("x" + "\u0489" * 20, "x" + "\u0489" * 3),
        *((name, name) for name in ("<b>Ann</b>", "李明", "\u0645\u200c\u062c", "कृष्णा", FAMILY)),
    ],
    ids=ascii,
)
def test_a_name_loses_only_what_would_hide_or_disguise_it(guests, typed, shown):
    assert guests.admit(typed).name == shown


@pytest.mark.parametrize(
    "typed",
    ["", "\u200b\u200d", "\u3164", "\u2800", "\u0301", "\ufe0f", "\U000e0041", 7],
    ids=ascii,
)
def test_an_invisible_name_is_refused(guests, typed):
    with pytest.raises(InputError, match="Type your name"):
        guests.admit(typed)


def test_a_long_name_is_refused_with_the_limit(guests):
    with pytest.raises(InputError, match="up to 24 characters"):
        guests.admit("n" * 25)


@pytest.mark.parametrize(
    "typed",
    ["OLA", "O la", "Ol\u200da", "0la", "OIa", "\u041el\u0430", "\u039fla", "\uff2fla", "Ol\xe1"],
    ids=ascii,
)
def test_a_name_that_looks_like_another_gets_a_number(guests, typed):
    guests.admit("Ola")
    assert guests.admit(typed).name == f"{typed} 2"


def test_a_full_list_of_namesakes_can_be_told_apart_and_takes_nobody_more(guests):
    names = {guests.admit("n" * 24).name for _ in range(MOST_GUESTS)}
    assert (len(names), max(map(len, names))) == (MOST_GUESTS, 24)
    with pytest.raises(InputError, match="full"):
        guests.admit("Ann")


def test_odd_names_outlast_a_game_and_a_restart(tmp_path):
    night, names = PartyNight(tmp_path), ['"""\\', "{0} %s", FAMILY]
    night.phones = [*map(night.scan, names)]
    night.deal("werewolf seer robber", "werewolf villager troublemaker")
    night.restart()
    for phone in night.phones:
        phone.come_back()
    night.host.choose("carry-on")
    for phone in night.phones:
        phone.assent("see_the_card")
    assert [seat["name"] for seat in night.vote(2, 1, 1)["seats"]] == names
    night.close()


def test_a_guest_whose_name_was_taken_during_a_restart_gets_a_number(file):
    guests = GuestList(GuestFile(file))
    guests.admit("Ann")
    assert guests.with_key(stored_key(file)).name == "Ann 2"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_only_its_owner_can_read_the_file(file):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.chmod(0o644)
    guests = GuestList(GuestFile(file))
    guests.admit("Bo")
    guests.save()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "damage",
    [
        lambda text, key: text[:40],
        lambda text, key: "\0" * len(text),
        lambda text, key: "[" * 50_000,
        lambda text, key: "[]",
        lambda text, key: text.replace(key, ""),
        lambda text, key: text.replace(key, "é" * 22),
        lambda text, key: text.replace('"pod": null', '"pod": Infinity'),
        lambda text, key: text.replace('"host_key": ', '"host_key": null, "was": '),
    ],
)
def test_a_damaged_file_lets_nobody_in_and_is_replaced(file, damage, caplog):
    key = stored_key(file)
    file.write_text(damage(file.read_text(), key), "utf-8")
    guests = GuestList(GuestFile(file))
    assert "scan the code again" in caplog.text
    assert (guests.with_key(key), guests.with_key(""), len(guests.host_key)) == (None, None, 22)
    bo = guests.admit("Bo")
    guests.save()
    assert stored_key(file) == bo.key


def test_a_newer_file_is_left_alone(file, caplog):
    file.write_text(newer := json.dumps({"format": FORMAT + 1}))
    guests = GuestList(GuestFile(file))
    guests.admit("Bo")
    guests.save()
    assert (file.read_text(), "a newer wolftable" in caplog.text) == (newer, True)


def test_a_file_that_cannot_be_written_is_reported_once_and_the_party_goes_on(file, caplog):
    guests = GuestList(GuestFile(file / "below-a-file.json"))
    for name in ("Bo", "Cy"):
        guests.admit(name)
        guests.save()
    assert (len(guests), caplog.text.count("Cannot save")) == (2, 1)


def test_the_home_network_comes_before_virtual_ones_and_loopback_never(monkeypatch):
    made_up = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.7.7",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
        "wlan1": ("fe80::1", 0, 3),
        "VirtualBox Host-Only": "192.168.56.1",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in made_up.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_addresses() == [
        "192.168.1.20",
        "10.0.0.5",
        "192.168.56.1",
        "172.17.0.1",
        "169.254.7.7",
    ]
    del adapters[1:]
    assert own_addresses() == []
