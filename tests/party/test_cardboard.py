import re


def start(night, deck="doppelganger werewolf minion seer robber villager"):
    night.host.send("set", name="pace", value="normal")
    night.host.send("deck", game="one-night", roles=deck.split())
    night.host.send("head-count", players=3)
    night.host.send("announce")


def test_with_no_phones_the_night_is_called_and_the_day_is_timed(night):
    start(night)
    night.hear("night.dusk")
    assert night.host.view["audio"]["ambience"]
    dawn = night.hear("night.dawn")[0]
    assert not night.host.view["audio"]["ambience"]
    assert night.hear("day.time-up")[0] - dawn == 300_000_000
    night.hear("vote.point")
    night.reach("dealing")
    wakers = [id.removesuffix(".wake") for id in night.said if id.endswith(".wake")]
    assert wakers == ["doppelganger", "doppelganger-minion", "werewolf", "minion", "seer", "robber"]
    heard = " ".join(text for _, _, text in night.lines).lower()
    assert "thumb" in heard
    assert not re.findall(r"[^.]*(?:button|lamp|screen|phone|tap)[^.]*", heard)


def test_a_pause_repeats_the_call_and_keeps_the_days_clock(night):
    start(night)
    night.hear("seer.wake")
    night.host.send("pause", on=True)
    night.host.choose("resume")
    night.hear("seer.wake")
    night.reach("talk")
    night.wait(100)
    night.host.send("pause", on=True)
    night.wait(50)
    night.host.choose("add-minute", "resume")
    assert night.host.view["clock"] == 260
    night.host.send("vote-now")
    assert night.activity == "countdown"
