from itertools import combinations, pairwise, permutations

import pytest

from wolftable.core.clock import MILLISECOND, NEVER, SECOND
from wolftable.hardware.board import DARK
from wolftable.output.lamps.lighting import STEP, Lighting
from wolftable.output.lamps.patterns import Pattern

TEST_COLOURS = (Pattern.RED, Pattern.GREEN, Pattern.BLUE)
MEANINGS = [pattern for pattern in Pattern if pattern not in TEST_COLOURS]
day_and_night = pytest.mark.parametrize("night", [False, True], ids=["day", "night"])


def lamp(pattern, night=False):
    lighting = Lighting(pods=2)
    lighting.set({1: pattern}, night, now=0)
    return lighting


def brightness(lighting, now):
    """All that a lamp of one colour can show."""
    return max(lighting.colours(now)[0])


def watch(pattern, night=False, start=0, end=4 * SECOND):
    lighting = lamp(pattern, night)
    return [brightness(lighting, now) for now in range(start, end, STEP)]


def plainly_differ(one, other):
    return max(one, other) >= 1.6 * min(one, other) and abs(one - other) >= 5


@day_and_night
def test_patterns_are_told_apart_without_colour(night):
    for one, other in combinations(MEANINGS, 2):
        moments = sum(map(plainly_differ, watch(one, night), watch(other, night)))
        assert moments * STEP >= 400 * MILLISECOND, (one, other)


@day_and_night
def test_patterns_that_last_are_told_apart_by_someone_who_missed_their_start(night):
    lasting = [pattern for pattern in MEANINGS if pattern not in (Pattern.HOLD, Pattern.DEAD)]
    seen = {pattern: watch(pattern, night, 4 * SECOND, 8 * SECOND) for pattern in lasting}
    for one, other in combinations(lasting, 2):
        extremes = [plainly_differ(pick(seen[one]), pick(seen[other])) for pick in (min, max)]
        beats = [
            sum(a < b >= c for a, b, c in zip(s, s[1:], s[2:], strict=False))
            for s in (seen[one], seen[other])
        ]
        assert any(extremes) or max(beats) >= max(1, 1.5 * min(beats)), (one, other)


@day_and_night
def test_any_change_shows_at_once_whenever_it_comes(night):
    for before, after in permutations([None, *MEANINGS], 2):
        for now in range(0, 3 * SECOND, 170 * MILLISECOND):
            lighting = lamp(before, night) if before else Lighting(pods=2)
            was = brightness(lighting, now)
            lighting.set({1: after} if after else {}, night, now)
            if after or was >= 7:
                assert plainly_differ(was, brightness(lighting, now)), (before, after, now)


@pytest.mark.parametrize("pattern", Pattern)
def test_a_lamp_going_out_is_dark_within_a_fifth_of_a_second(pattern):
    lighting = lamp(pattern)
    lighting.set({}, False, now := 13 * MILLISECOND)
    while (due := lighting.next_change(now)) != NEVER:
        lighting.set({}, False, now := due)
    assert now <= 213 * MILLISECOND
    assert lighting.colours(now) == (DARK, DARK)


def test_patterns_that_many_lamps_hold_leave_the_bus_alone():
    for pattern in (Pattern.JOINED, Pattern.READ, Pattern.AWAKE, Pattern.VOTED, Pattern.POINTER):
        assert lamp(pattern).next_change(SECOND // 2) == NEVER
        assert brightness(lamp(pattern), SECOND // 2) == brightness(lamp(pattern), 60 * SECOND) > 0


def test_a_wink_ends_even_in_a_steady_pattern():
    lighting = lamp(Pattern.HOLD)
    lighting.set({1: Pattern.POINTER}, False, now := SECOND)
    assert brightness(lighting, now) == 0
    while (due := lighting.next_change(now)) != NEVER:
        now = due
    assert brightness(lighting, now) == 255


def test_all_pods_change_on_one_grid():
    lighting = lamp(Pattern.WINNER)
    lighting.set({1: Pattern.WINNER, 2: Pattern.ACCUSED}, False, 17 * MILLISECOND)
    assert lighting.next_change(17 * MILLISECOND) == STEP
    assert lighting.next_change(STEP) == 2 * STEP


def test_an_unchanged_pod_keeps_its_phase():
    lighting, now = lamp(Pattern.WINNER), 700 * MILLISECOND
    lighting.set({1: Pattern.WINNER, 2: Pattern.JOINED}, False, now)
    assert lighting.colours(now)[0] == lamp(Pattern.WINNER).colours(now)[0]


def test_a_hold_swells_until_it_counts():
    swell = watch(Pattern.HOLD, end=601 * MILLISECOND)
    assert all(earlier < later for earlier, later in pairwise(swell))
    assert swell[-1] == 255


def test_a_death_fades_smoothly_and_stays_dark():
    fade = watch(Pattern.DEAD)
    assert all(0 <= earlier - later <= 12 for earlier, later in pairwise(fade))
    assert (fade[0], fade[-1]) == (255, 0)
    assert lamp(Pattern.DEAD).next_change(3 * SECOND) == NEVER


def test_the_night_is_dim_and_blue():
    for pattern in Pattern:
        for now in range(0, 3 * SECOND, STEP):
            red, green, blue = lamp(pattern, night=True).colours(now)[0]
            assert (red, green) == (0, 0)
            assert blue < 100


def test_test_colours_are_pure_and_steady():
    lighting = Lighting(pods=1)
    for pattern, colour in zip(TEST_COLOURS, [(255, 0, 0), (0, 255, 0), (0, 0, 255)], strict=True):
        lighting.set({1: pattern}, False, now=0)
        assert (lighting.colours(0), lighting.next_change(0)) == ((colour,), NEVER)
