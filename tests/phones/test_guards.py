import asyncio
import socket
from contextlib import suppress

import pytest
from aiohttp import ClientError, WSCloseCode, WSServerHandshakeError

from support.served_party import device, served_party
from wolftable.phones.guests import MOST_A_DEVICE
from wolftable.web.guards import Rate

THREE = {"seats": "werewolf seer robber", "center": "werewolf villager troublemaker"}
NEVER_REFILLED = 1e-6


def served(**limits):
    """Runs a story against a server of its own, which must log no error."""

    def decorate(story):
        async def run():
            async with served_party(**limits) as party:
                await story(party)

        def test(caplog):
            asyncio.run(run())
            assert [it.getMessage() for it in caplog.records if it.levelname == "ERROR"] == []

        return test

    return decorate


async def is_cut_off(reader):
    with suppress(ConnectionError):
        await reader.read()
    return True


@served()
async def test_joining_takes_the_code(party):
    for hello in ({}, {"code": "ABCDEFGHJK"}, {"code": ""}, {"key": party.guests.code}):
        page = await party.page(**hello)
        assert (page.view, await page.closing_code()) == ({"stage": "scan"}, WSCloseCode.OK)
    assert (await party.join("Ann")).view["you"]["name"] == "Ann"


@served()
async def test_a_page_gets_one_guess(party):
    page = await party.line()
    await page.send("hello", code="ABCDEFGHJK")
    await page.send("hello", code=party.guests.code)
    await page.send("join", name="Eve")
    await page.closing_code()
    assert (page.view, len(party.guests)) == ({"stage": "scan"}, 0)


@served()
async def test_each_key_opens_only_its_own_seat(party):
    keys = [phone.key for phone in party.night.deal(**THREE)]
    for key, role in zip(keys, THREE["seats"].split(), strict=True):
        page = await party.page(key=key)
        assert page.view["card"]["role"] == role
        secrets = {*keys, party.guests.host_key, party.guests.code}
        assert not any(secret in str((page.view, page.events)) for secret in secrets)
        assert (await party.page(key=key[:-1])).view == {"stage": "scan"}
    host = await party.page(key=party.guests.host_key)
    assert "card" not in host.view
    assert not any(key in str(host.view) for key in keys)


@served()
async def test_a_phone_cannot_give_the_hosts_orders(party):
    ann, bo = await party.join("Ann"), party.night.scan("Bo")
    newcomer, before = await party.page(code=party.guests.code), party.night.host.view
    proof = {"key": party.guests.host_key, "guest": party.night.guest_id("Bo"), "to": 0}
    for page in (ann, newcomer):
        for do in ("deal", "add-bot", "remove", "move", "sound", "hello", "hand-over"):
            await page.send(do, name="Eve", **proof)
            assert await page.told("refused")
    assert party.night.host.view["guests"] == before["guests"]
    assert (bo.is_open, party.night.activity) == (True, "dealing")


@served()
async def test_a_phone_cannot_act_for_another(party):
    wolf, seer, _ = party.night.deal(**THREE)
    page = await party.page(key=wolf.key)
    ask = seer.asked("choose")
    await page.send("pick", ask=ask["id"], keys=["3"], seat=2, pod=2, key=seer.key)
    assert await page.told("refused") == "The moment for that has passed."
    assert (seer.ask, seer.view["notes"]) == (ask, [])


@served()
async def test_nothing_but_the_pages_own_files_can_be_fetched(party):
    browser = await party.browser()
    assert (await browser.get("/shared/line.js")).status == 200
    for path in (
        *("/table", "/catalogue", "/record", "/js/workshop.js", "/party.json"),
        *("/server.py", "/shared/..%2Fguards.py", "/sounds/..%2F..%2Fparty.json", "/%00"),
    ):
        assert (await browser.get(path)).status == 404, path
    assert (await browser.post("/record", data="{}")).status == 405


@served()
async def test_a_wrong_host_or_origin_is_refused(party):
    browser, own = await party.browser(), f"127.0.0.1:{party.port}"
    for headers in (
        {"Host": f"wolves.example:{party.port}"},
        {"Host": "127.0.0.1.wolves.example"},
        {"Host": f"{own}@wolves.example"},
        {"Origin": "http://wolves.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": f"https://{own}"},
        {"Origin": "null"},
    ):
        assert (await browser.get("/shared/line.js", headers=headers)).status == 403
        with pytest.raises(WSServerHandshakeError, match="403"):
            await browser.ws_connect("/line", headers=headers)
    await browser.ws_connect("/line", origin=f"http://{own}")


@served()
async def test_what_is_no_order_is_refused_and_one_too_large_ends_the_line(party):
    ann = await party.join("Ann")
    for text in ("", "{", "[" * 2000, "[" * 900 + "]" * 900, "9" * 2000, "NaN", '"\\ud800"'):
        await ann.line.send_str(text)
        assert "JSON object" in await ann.told("refused")
    await ann.line.send_bytes(b"{}")
    assert "as text" in await ann.told("refused")
    await ann.send("rename", name="n" * 3000)
    assert await ann.closing_code() == WSCloseCode.MESSAGE_TOO_BIG


@served(silence=0.1, orders=Rate(10_000, 0))
async def test_pages_that_never_say_hello_are_closed_however_often_they_ping(party):
    mute, pinging = await party.line(), await party.line()
    with suppress(ConnectionError):
        while not pinging.line.closed:
            await pinging.send("ping")
            await pinging.read()
            await asyncio.sleep(0.02)
    assert await mute.closing_code() == WSCloseCode.OK


@served(orders=Rate(20, NEVER_REFILLED))
async def test_a_flood_of_orders_ends_that_devices_lines_and_no_others(party):
    ann, eve = await party.join("Ann", device(1)), await party.join("Eve", device(2))
    for _ in range(19):
        await eve.line.ping()
    assert await eve.closing_code() == WSCloseCode.POLICY_VIOLATION
    again = await party.line(device(2))
    await again.send("hello", key=eve.key)
    assert await again.closing_code() == WSCloseCode.POLICY_VIOLATION
    assert await ann.answers()


@served(requests=Rate(10, NEVER_REFILLED))
async def test_a_flood_of_requests_is_refused_to_that_device_alone(party):
    eve = await party.browser(device(2))
    statuses = [(await eve.head("/shared/line.js")).status for _ in range(10)]
    assert statuses == [200] * 9 + [429]
    with pytest.raises(ClientError):
        await eve.get("/shared/line.js")
    assert await (await party.join("Ann", device(1))).answers()


@served()
async def test_one_device_cannot_fill_the_table(party):
    for _ in range(MOST_A_DEVICE):
        await party.join("Eve", device(2))
    page = await party.page(device(2), code=party.guests.code)
    await page.send("join", name="Eve", device=None)
    assert "Ask the host to remove" in await page.told("refused")
    await party.join("Ann", device(1))
    party.night.host.send("remove", guest=party.night.guest_id("Eve"))
    await page.send("join", name="Eve")
    assert await page.told("key")


@served(names=Rate(3, NEVER_REFILLED))
async def test_a_flood_of_renames_is_refused(party):
    eve = await party.join("Eve", device(2))
    for name in "ABCD":
        await eve.send("rename", name=name)
    assert "a lot of names" in await eve.told("refused")
    await party.join("Ann", device(1))
    assert [guest.name for guest in party.guests] == ["B", "Ann"]


@served(device_connections=3)
async def test_a_device_with_too_many_connections_loses_its_own_idle_ones(party):
    bystander = await party.socket(device(1))
    eve = await party.join("Eve", device(2))
    idle = [await party.socket(device(2)) for _ in range(10)]
    assert all([await is_cut_off(reader) for reader in idle[:8]])
    assert await eve.answers()
    assert not any(reader.at_eof() for reader in (bystander, *idle[8:]))


@served(connections=8)
async def test_a_player_and_the_host_get_back_in_when_every_connection_is_taken(party):
    ann, bo = await party.join("Ann", device(1)), party.night.scan("Bo")
    idle = [await party.socket(device(number)) for number in range(10, 30)]
    assert (await party.page(device(2), key=bo.key)).view["you"]["name"] == "Bo"
    assert (await party.page(key=party.guests.host_key)).view["guests"]
    assert await ann.answers()
    assert all([await is_cut_off(reader) for reader in idle[:15]])


@served()
async def test_a_page_that_never_reads_holds_nobody_up_and_piles_nothing_up(party):
    ann, eve = await party.join("Ann"), await party.join("Eve")
    eve.line.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    eve.line._conn.transport.pause_reading()
    page = party.night.party.reception.links[party.guests.with_key(eve.key)]
    for turn in range(400):
        page.show({"ballast": f"{turn}" + " " * 50_000})
        await asyncio.sleep(0)
    await ann.send("rename", name="Annie")
    await ann.until(lambda: ann.view["you"]["name"] == "Annie")
    assert 0 < page.connection._req.transport.get_write_buffer_size() < 1_000_000
