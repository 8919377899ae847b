import pytest

from wolftable.core.script import Wait, race


def test_a_race_waits_for_its_earliest_script_and_drops_the_losers():
    dropped = []

    async def until(moment, word):
        try:
            while await Wait(moment) != word:
                pass
            return word
        finally:
            dropped.append(word)

    script = race(until(5, "slow"), until(3, "quick"))
    assert script.send(None).until == 3
    assert script.send("neither").until == 3
    with pytest.raises(StopIteration, match="quick"):
        script.send("quick")
    assert dropped == ["quick", "slow"]
