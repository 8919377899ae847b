"""Bots at a party: in seats that the host fills, and in those of phones that have gone flat."""

from itertools import pairwise

import pytest

from support.party import NAMES, PartyNight
from wolftable.core.clock import SECOND
from wolftable.party.bots import day, speech
from wolftable.table.views import seat_view
from wolftable_engine.bots.minds import ClassicMind, Mind, OneNightMind
from wolftable_engine.roles import Role

CENTER = "villager villager tanner"
PACK = "werewolf werewolf villager villager villager seer"
BOT_PACK = "villager werewolf werewolf villager villager seer"


def deal(night, seats, center="", people=1):
    """The people sit first. Roles with no centre are classic. Gives the people's phones."""
    game, roles = "one-night" if center else "classic", f"{seats} {center}".split()
    night.phones += [night.scan(name) for name in NAMES[len(night.phones) : people]]
    for _ in seats.split()[len(night.host.view["guests"]) :]:
        night.host.send("add-bot")
    night.rng.order = [*map(Role, roles)]
    night.host.send("set", name="game", value=game)
    night.host.send("set", name="pace", value="normal")
    night.host.send("deck", game=game, roles=roles)
    night.host.send("deal")
    assert night.host.refusals == []
    for phone in night.phones:
        phone.assent("see_the_card")
    return night.phones


def moves(night, seat):
    return [str(move) for move in seat_view(night.party.table, seat).effects]


def kills(night):
    return [move for move in moves(night, 2) if move.startswith("wolves kill")]


def seats_that(night, flag):
    return [seat["key"] for seat in night.host.view["seats"] if seat[flag]]


def talk(night):
    """Each statement that the table's page has shown, with when it came."""
    views = (each for each in night.host.messages if isinstance(each[1], dict))
    return [(at, view["talk"][-1]) for at, view in views if view.get("talk")]


def heard_at_night(seats, center="", people=0, at_dusk=lambda night: None, seed=0):
    night = PartyNight(seed=seed)
    deal(night, seats, center, people)
    dusk = night.hear("night.dusk")[0]
    at_dusk(night)
    dawn = night.hear("night.dawn")[0]
    night.close()
    return [(at - dusk, id) for at, id, _ in night.lines if dusk <= at <= dawn]


def test_bots_alone_play_one_night_to_its_end_and_then_another(night, caplog):
    for seats in (
        "doppelganger seer robber troublemaker drunk",
        "seer drunk werewolf robber hunter",
    ):
        deal(night, seats, "werewolf villager tanner", people=0)
        night.reach("talk")
        assert night.host.view["talk"] == []
        for seat, role in enumerate(seats.split(), start=1):
            has_moved = any("passes" not in move for move in moves(night, seat))
            assert has_moved == (role not in ("werewolf", "hunter"))
        night.reach("verdict")
        assert all(seat["vote"] for seat in night.host.view["result"]["seats"])
        night.host.send("skip")
        night.reach("dealing")
    assert not caplog.records


def test_bots_alone_play_classic_to_its_end_and_never_talk_at_night(night, caplog):
    deal(night, "werewolf seer healer cupid little-girl magician villager villager", people=0)
    night.until(lambda: night.host.view["round"] == 2 and night.activity == "night")
    assert night.host.view["talk"] == []
    night.until(lambda: night.activity == "verdict", patience=3000)
    assert {"trial.accuses", "trial.defend", "trial.hands"} <= {*night.said}
    assert "night.take-your-time" not in night.said
    assert min(later - at for (at, _), (later, _) in pairwise(talk(night))) > 1.5 * SECOND
    assert not caplog.records


def test_the_night_sounds_the_same_whether_bots_wake_or_nobody_does():
    awake = heard_at_night("seer robber troublemaker", "werewolf villager villager")
    asleep = heard_at_night("werewolf villager villager", "seer robber troublemaker")
    assert awake == asleep


def test_a_person_in_the_pack_chooses_even_after_long_deliberation(night):
    [ann] = deal(night, PACK)
    night.hear("night.take-your-time")
    night.wait(55)
    assert kills(night) == []
    ann.pick(4)
    assert kills(night) == ["wolves kill 4"]


def test_a_pack_whose_person_never_chooses_does_not_starve(night):
    deal(night, PACK)
    night.reach("open_floor")
    assert len(seats_that(night, "out")) == 1


def test_a_bot_in_the_pack_leaves_the_call_as_long_as_its_dithering_person_makes_it():
    assert heard_at_night(PACK, people=1) == heard_at_night(PACK, people=2)


def test_the_extra_minute_does_not_tell_that_a_person_is_in_the_pack():
    nights = [heard_at_night(BOT_PACK, people=1, seed=seed) for seed in range(8)]
    steps = (step for heard in nights for step in pairwise(heard))
    taken = [end - at for (at, id), (end, _) in steps if id == "night.take-your-time"]
    assert 2 <= len(taken) <= 6
    assert len({*taken}) > 1


@pytest.mark.parametrize("seed", range(3))
def test_a_pack_whose_person_cannot_be_reached_kills_as_soon_as_bots_would(seed):
    def go_flat(night):
        night.phones[0].drop()

    heard = heard_at_night(PACK, people=1, at_dusk=go_flat, seed=seed)
    assert heard == heard_at_night(BOT_PACK, people=1, seed=seed)
    night = PartyNight(seed=seed)
    deal(night, PACK)
    night.hear("night.dusk")
    go_flat(night)
    night.hear("night.dawn")
    assert len(kills(night)) == 1
    night.close()


def test_bots_join_the_call_for_the_vote_once_most_people_have_made_it(night):
    ann, bo = deal(night, "werewolf seer robber villager mason mason", CENTER, people=2)
    ann.assent("call_the_vote")
    night.wait(20)
    assert seats_that(night, "assents") == ["1"]
    bo.assent("call_the_vote")
    night.until(lambda: night.activity == "ballot", patience=3)
    night.wait(10)
    assert seats_that(night, "assents") == ["3", "4", "5", "6"]
    assert seats_that(night, "vote") == []


def test_people_get_room_to_accuse_and_to_second_before_bots_do(night):
    deal(night, "werewolf werewolf villager villager villager villager villager", people=2)
    night.phones[0].pick(7)
    night.reach("charge")
    assert night.clock.now() - talk(night)[-1][0] > 40 * SECOND
    night.reach("seconding")
    night.wait(4)
    assert night.activity == "seconding"


def test_a_bot_takes_over_a_flat_phone_in_mid_move_and_sees_the_game_out(night):
    [ann] = deal(night, "robber werewolf seer", CENTER)
    ann.asked("choose")
    ann.drop()
    night.host.send("pause", on=True)
    night.host.send("hand-over", guest=night.guest_id("Ann"), to="bot")
    night.host.send("pause", on=False)
    night.reach("verdict")
    assert moves(night, 1)[0].startswith("1 robs")
    assert "Ann" in {statement["name"] for _, statement in talk(night)}


def test_bots_carry_on_after_a_restart_with_what_they_saw(stored_night):
    night = stored_night
    deal(night, "mason mason werewolf", CENTER, people=0)
    night.reach("talk")
    night.restart()
    night.host.choose("carry-on")
    night.reach("verdict")
    told = [statement["text"] for _, statement in talk(night) if statement["name"] == "Bram"]
    assert any("mason call" in text and "Cleo" in text for text in told)


@pytest.mark.parametrize("game", [("werewolf seer robber", CENTER), (PACK, "")])
def test_a_game_ends_though_every_mind_is_broken(night, monkeypatch, caplog, game):
    for kind in (OneNightMind, ClassicMind):
        for name in ("see", "hear", "choose", "speak", "vote", "accuse", "raises_hand", "defend"):
            monkeypatch.setattr(kind, name, None, raising=False)
    deal(night, *game, people=0)
    night.until(lambda: night.activity == "verdict", patience=9000)
    assert 0 < len(caplog.records) <= len(game[0].split())


def test_a_fault_in_the_bots_own_script_is_logged_once_and_costs_nothing(
    night, monkeypatch, logged_faults
):
    faults = iter([True, True])
    wanted = day._is_vote_wanted
    monkeypatch.setattr(
        day, "_is_vote_wanted", lambda circle: 1 / 0 if next(faults, False) else wanted(circle)
    )
    deal(night, "werewolf seer robber", CENTER, people=0)
    night.until(lambda: night.activity == "verdict", patience=240)
    assert logged_faults() == ["The bots have run into a fault, and play on."]


def test_the_truth_is_told_in_one_tap_and_the_bots_act_on_it(night):
    [ann] = deal(night, "seer werewolf mason mason", CENTER)
    ann.pick(2)
    night.reach("talk")
    ann.send("say", truth=True)
    [said] = night.host.view["talk"]
    assert (said["key"], said["name"], ann.view["tell"]["said"]) == ("1", "Ann", 1)
    assert all(word in said["text"] for word in ("seer", "Bram", "werewolf"))
    result = night.vote(2)
    assert [seat["vote"] for seat in result["seats"][2:]] == ["Bram", "Bram"]


def test_a_lie_is_shown_word_for_word_as_the_same_truth_would_be():
    def shown(seats, **order):
        night = PartyNight()
        [ann] = deal(night, seats, "hunter villager tanner")
        if "truth" in order:
            ann.pick(2)
        night.reach("talk")
        offered = ann.view["tell"]
        ann.send("say", **order)
        night.close()
        return offered, night.host.view["talk"]

    lie = [{"kind": "claim", "role": "seer"}, {"kind": "look", "place": 2, "role": "werewolf"}]
    assert shown("seer werewolf villager", truth=True) == shown(
        "werewolf seer villager", remarks=lie
    )


def test_nobody_is_offered_a_word_with_bots_at_night_or_in_a_game_without_them(night):
    ann, *_ = deal(night, "werewolf seer robber", CENTER, people=3)
    night.reach("talk")
    ann.send("say", truth=True)
    assert (ann.view["tell"], night.host.view["talk"]) == (None, [])
    assert ann.refusals == ["The bots are not listening just now."]

    other = PartyNight()
    [bo] = deal(other, "werewolf seer robber", CENTER)
    other.reach("night")
    bo.send("say", truth=True)
    other.close()
    assert (bo.view["tell"], bo.refusals) == (None, ann.refusals)


def test_what_is_not_on_the_palette_or_goes_on_too_long_is_refused(night):
    [ann] = deal(night, "werewolf seer robber", CENTER)
    night.reach("talk")
    plea = {"kind": "plea"}
    bad = [None, [], "plea", [7], [plea] * 7, [plea | {"by": 2}], [{"kind": "accuse", "seat": 1}]]
    for remarks in bad:
        ann.send("say", remarks=remarks)
    assert (len(ann.refusals), night.host.view["talk"]) == (len(bad), [])
    for _ in range(speech.MOST_STATEMENTS + 1):
        ann.send("say", remarks=[plea])
    assert ann.refusals[len(bad) :] == ["The bots have heard enough from you for today."]


def test_a_little_girl_on_a_phone_is_shown_no_bot_wolf_and_is_never_caught(night):
    [ann] = deal(night, "little-girl werewolf villager villager villager")
    night.hear("night.dawn")
    views = [view for _, view in ann.messages if isinstance(view, dict)]
    assert not any(view.get("awake") or view.get("notes") for view in views)
    assert len(kills(night)) == 1
    assert not any("catch" in move for move in moves(night, 2))


def test_bots_do_not_take_a_persons_silence_for_guilt(night, monkeypatch):
    excused = set()
    monkeypatch.setattr(Mind, "excuse", lambda mind, seat: excused.add((mind.seat, seat)))
    deal(night, "villager werewolf seer", CENTER)
    night.vote(2)
    assert excused == {(2, 1), (3, 1)}
