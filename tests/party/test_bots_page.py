"""Telling the bots something, on the phone's page in a browser."""

from support.browsers import axe_violations
from support.phone_page import phone_page
from support.still_party import still_party
from wolftable_engine.roles import Role

DECK = ["werewolf", "seer", "robber", "werewolf", "villager", "tanner"]


def test_a_wolf_makes_up_a_story_on_the_phone_and_a_double_tap_does_not_give_him_away(browser):
    with still_party() as party, phone_page(browser, party.origin, (320, 480)) as phone:
        page, night = phone.page, party.night
        phone.join(party.address, "Ann")
        party.host("add-bot")
        party.host("add-bot")
        night.rng.order = [*map(Role, DECK)]
        party.host("deck", game="one-night", roles=DECK)
        party.host("deal")
        phone.see_the_card()
        phone.sees("#status", "Remember your card")
        party.reach("talk")
        phone.sees("#talk button", "Tell the bots")

        page.evaluate(
            "['#talk button', '.truth'].forEach(it => document.querySelector(it).click())"
        )
        assert page.is_disabled("#tell .primary")
        page.select_option("[name=role]", "seer")
        phone.tap("#tell .more")
        page.select_option(".sentence + .sentence .kinds", "look")
        page.select_option("[name=place]", label="Cleo")
        page.select_option(".sentence + .sentence [name=role]", "werewolf")
        assert axe_violations(page) == []
        phone.tap("#tell .primary")
        phone.sees("#toast", "Said")

        story = [
            {"kind": "claim", "role": "seer"},
            {"kind": "look", "place": 3, "role": "werewolf"},
        ]
        assert [it.get("remarks") for it in party.orders if it["do"] == "say"] == [story]
        assert "Cleo" in night.host.view["talk"][-1]["text"]
